#include "gdx_emission.hpp"
#include "gdx_sprites.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/effectors.hpp"
#include "readers.hpp"

namespace mote::detail {
namespace gdx {
namespace {

constexpr Param<float> cycleProgress{"Cycle"};
constexpr Param<float> course{"Course"};

/// Cut to whole births or milliseconds, as libGDX does, and then divided.
Scaled wholeUnits(Scaled value, float perUnit) {
    const auto convert = [&](Span span) { return Span{std::trunc(span.a) / perUnit, std::trunc(span.b) / perUnit}; };
    value.low = convert(value.low);
    value.high = convert(value.high);
    return value;
}

Span notNegative(Span span) {
    return {std::max(span.a, 0.f), std::max(span.b, 0.f)};
}

/// Builds the system for one emitter.
class Assembly {
public:
    Assembly(const Emitter& emitter, std::string name, float ySign)
        : m_emitter(emitter), m_ySign(ySign), m_system{std::move(name),
                                                       {.capacity = std::max<std::size_t>(emitter.most, 1),
                                                        .space = emitter.isAttached ? Space::local : Space::world}} {}

    Definition build(Sprites& sprites) {
        m_cycles.rate = overCycle("Emission", wholeUnits(m_emitter.emission, 1), true);
        atBirth(param::lifetime, "Life", wholeUnits(m_emitter.life, 1000));
        if (m_emitter.lifeOffset.isActive) {
            atBirth(param::headStart, "LifeOffset", wholeUnits(m_emitter.lifeOffset, 1000));
        }
        const Input<float> direction = addCourse();
        addSpawnShape();
        addMotion(direction);
        addRotation();
        addSizeAndColor();
        sprites.addTo(m_system, m_emitter);
        addEmitter(m_system, m_emitter, std::move(m_cycles));
        return std::move(m_system);
    }

private:
    template <class Driver>
    void drive(Param<float> parameter, const Scaled& value, Combine mode, const Input<float>& by, const AnyInput& low,
               const AnyInput& high) {
        if (value.isRelative) {
            m_system.add(Driver{parameter, {1}, mode, by, false, std::nullopt, low});
            m_system.add(Driver{parameter, value.curve, Combine::add, by, false, std::nullopt, high});
        } else {
            m_system.add(Driver{parameter, value.curve, mode, by, false, low, high});
        }
    }

    Input<float> progress() {
        m_system.addUniform(cycleProgress);
        m_cycles.progress = cycleProgress;
        return cycleProgress;
    }

    Input<float> drawnEachCycle(const std::string& name, Span span) {
        if (span.isConstant()) {
            return span.a;
        }
        m_system.addUniform(Param<float>{name});
        m_cycles.redraws.push_back({Param<float>{name}, span.input()});
        return Param<float>{name};
    }

    /// A constant, or a uniform of that name that follows the value through each cycle.
    Input<float> overCycle(const std::string& name, const Scaled& value, bool isAmount) {
        if (const auto span = value.asSpan()) {
            return drawnEachCycle(name, isAmount ? notNegative(*span) : *span);
        }
        m_system.addUniform(Param<float>{name});
        drive<Animate>(Param<float>{name}, value, Combine::set, progress(), drawnEachCycle(name + "Low", value.low),
                       drawnEachCycle(name + "High", value.high));
        return Param<float>{name};
    }

    void startFrom(Param<float> parameter, const Input<float>& value) {
        if (value.isConstant() && parameter.name != param::angle.name) {
            m_system.set(parameter, value.constant[0]);
        } else {
            m_system.add(StartValue{parameter, value});
        }
    }

    void atBirth(Param<float> parameter, const std::string& name, const Scaled& value) {
        if (!value.isIndependent) {
            startFrom(parameter, overCycle(name, value, true));
        } else if (const auto span = value.asSpan()) {
            startFrom(parameter, notNegative(*span).input());
        } else {
            drive<StartCurve>(parameter, value, Combine::set, progress(), value.low.input(), value.high.input());
        }
    }

    void overLife(Param<float> parameter, const Scaled& value, Combine mode = Combine::set) {
        if (const auto span = value.asSpan()) {
            startFrom(parameter, span->input());
        } else {
            drive<Animate>(parameter, value, mode, param::normalizedAge, value.low.input(), value.high.input());
        }
    }

    /// One draw, or else a varying that follows the value through each particle's life.
    Input<float> inputOverLife(Param<float> varying, const Scaled& value) {
        if (const auto span = value.asSpan()) {
            return span->input();
        }
        m_system.addVarying(varying);
        overLife(varying, value);
        return varying;
    }

    /// An ellipse with no width or no height is a point.
    [[nodiscard]] bool isEllipse() const {
        const auto isZero = [](const Scaled& value) { return value.asSpan() && value.asSpan()->isAlways(0); };
        return m_emitter.shape == SpawnShape::ellipse && !isZero(m_emitter.spawnWidth) &&
               !isZero(m_emitter.spawnHeight);
    }
    /// Whether its curves make it a point at some time.
    [[nodiscard]] bool collapses() const {
        return isEllipse() && (m_emitter.spawnWidth.reachesZero() || m_emitter.spawnHeight.reachesZero());
    }
    [[nodiscard]] bool isOnEdges() const { return isEllipse() && m_emitter.onEdges; }
    [[nodiscard]] bool headsOutwards() const { return isOnEdges() && !m_emitter.angle.hasCurve(); }

    [[nodiscard]] Span edgeAngles() const {
        constexpr std::array bySide{Span{0, 360}, Span{-179, 0}, Span{0, 179}};
        return bySide[static_cast<std::size_t>(m_emitter.side)] * m_ySign;
    }

    /// The direction of travel, which is `course` if anything else needs it too.
    Input<float> addCourse() {
        const Scaled angle = m_emitter.angle.times(m_ySign);
        if (!headsOutwards() && !m_emitter.isAligned) {
            return inputOverLife(course, angle);
        }
        m_system.addVarying(course);
        overLife(course, headsOutwards() && !collapses() ? Scaled{.high = edgeAngles()} : angle);
        return course;
    }

    /// The shape's width and height, as a constant or a uniform.
    template <class Vector>
    Input<Vector> spawnSize(float ySign) {
        const Input<float> width = overCycle("SpawnWidth", m_emitter.spawnWidth, false);
        const Input<float> height = overCycle("SpawnHeight", m_emitter.spawnHeight.times(ySign), false);
        Input<Vector> size{width.constant[0], height.constant[0]};
        if (!width.isConstant() || !height.isConstant()) {
            size.parameter = "SpawnSize";
            m_system.addUniform(Param<Vec2>{size.parameter});
            m_system.add(Animate{
                .parameter = Param<float>{"SpawnSize.x"}, .curve = {1}, .mode = Combine::set, .by = 0, .to = width});
            m_system.add(Animate{
                .parameter = Param<float>{"SpawnSize.y"}, .curve = {1}, .mode = Combine::set, .by = 0, .to = height});
        }
        return size;
    }

    Shape spawnShape() {
        if (m_emitter.shape == SpawnShape::line) {
            return Line{Vec3{}, spawnSize<Vec3>(m_ySign)};
        }
        if (m_emitter.shape == SpawnShape::square) {
            Box box{spawnSize<Vec3>(1)};
            box.size.constant = Vec3{std::abs(box.size.constant[0]), std::abs(box.size.constant[1])};
            return box;
        }
        if (!isEllipse()) {
            return Point{};
        }
        Disc disc{.radius = 0.5f, .edge = isOnEdges(), .stretch = spawnSize<Vec2>(1)};
        if (collapses()) {
            const std::string hasArea = "SpawnSize.x * SpawnSize.y != 0";
            disc.stretch = Expression{hasArea + " ? SpawnSize : 0"};
            if (const Span edge = edgeAngles(); headsOutwards()) {
                m_system.add(StartValue{course, Expression{hasArea + " ? random(" + spell(edge.min()) + ", " +
                                                           spell(edge.max()) + ") : Course"}});
            }
        }
        if (isOnEdges()) {
            disc.direction = headsOutwards() ? Input<float>{course} : edgeAngles().input();
            disc.arc = 0;
        }
        return disc;
    }

    void addSpawnShape() {
        const Span x = m_emitter.offsetX;
        const Span y = m_emitter.offsetY * m_ySign;
        StartPosition start{spawnShape(), Vec3{x.a, y.a}};
        if (!x.isConstant() || !y.isConstant()) {
            start.offset = Range{Vec2{x.min(), y.min()}, Vec2{x.max(), y.max()}};
        }
        if (start.shape.as<Point>() == nullptr || !start.offset.isAlways(0)) {
            m_system.add(std::move(start));
        }
    }

    void addMotion(const Input<float>& direction) {
        if (!m_emitter.velocity.isActive) { // Then wind and gravity do nothing either.
            return;
        }
        Travel travel{inputOverLife(Param<float>{"Pace"}, m_emitter.velocity), direction};
        if (m_emitter.wind.isActive || m_emitter.gravity.isActive) {
            constexpr Param<Vec2> drift{"Drift"};
            m_system.addVarying(drift);
            overLife(Param<float>{"Drift.x"}, m_emitter.wind);
            overLife(Param<float>{"Drift.y"}, m_emitter.gravity.times(m_ySign));
            travel.drift = drift;
        } else if (m_emitter.velocity.asSpan() && (headsOutwards() || m_emitter.angle.asSpan())) {
            m_system.add(StartVelocity{travel.speed, direction, 0});
            m_system.add(Motion{});
            return;
        }
        m_system.add(std::move(travel));
    }

    /// libGDX adds the heading of an aligned sprite at birth, before an edge has changed it, and again in those frames
    /// in which it works out both the motion and the rotation.
    void addRotation() {
        const Scaled& rotation = m_emitter.rotation;
        const bool moves = m_emitter.velocity.isActive;
        const bool addsHeading =
            m_emitter.isAligned && (m_emitter.angle.hasCurve() ? moves && rotation.hasCurve()
                                                               : moves || (rotation.isActive && !rotation.hasCurve()));
        if (rotation.isActive) {
            overLife(param::angle, rotation.times(m_ySign), Combine::add);
        }
        if (addsHeading) {
            const Input<float> heading = headsOutwards() && !moves
                                             ? inputOverLife(Param<float>{"Facing"}, m_emitter.angle.times(m_ySign))
                                             : course;
            m_system.add(Animate{.parameter = param::angle, .curve = {1}, .mode = Combine::add, .to = heading});
        }
    }

    void addSizeAndColor() {
        if (m_emitter.height.isActive) {
            m_system.set(param::size, 1);
            overLife(Param<float>{"Scale.x"}, m_emitter.width);
            overLife(Param<float>{"Scale.y"}, m_emitter.height);
        } else {
            overLife(param::size, m_emitter.width);
        }
        if (m_emitter.tint.keys.size() > 1) {
            m_system.add(Animate{param::color, m_emitter.tint});
        } else {
            m_system.set(param::color, m_emitter.tint.keys[0].value.as<Color>());
        }
        overLife(param::alpha, m_emitter.transparency);
        if (m_emitter.isAdditive) {
            m_system.set(param::blend, Blend::additive);
        }
    }

    const Emitter& m_emitter;
    float m_ySign;
    Definition m_system;
    CycleEmitter m_cycles;
};

} // namespace
} // namespace gdx

Effect readGdx(const SourceFile& source) {
    Definition root{nameOf(source)};
    gdx::Sprites sprites{source};
    std::map<std::string, int> uses;
    for (const gdx::Emitter& emitter : gdx::parse(source.bytes, source.warnings)) {
        std::string name = emitter.name;
        while (root.findChild(name) != nullptr) {
            name = emitter.name + ' ' + std::to_string(++uses[emitter.name] + 1);
        }
        root.children.push_back(gdx::Assembly{emitter, name, ySign(source, YAxis::up)}.build(sprites));
    }
    return Effect{root};
}

} // namespace mote::detail
