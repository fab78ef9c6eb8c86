#include "mote/effectors.hpp"
#include "picture_finder.hpp"
#include "pixi_file.hpp"
#include "pixi_path.hpp"
#include "readers.hpp"
#include "json/json_text.hpp"

namespace mote::detail {
namespace pixi {
namespace {

constexpr float discWidth = 64; ///< Pixels at a scale of 1, where there is no texture to say.
constexpr Param<float> chosenAnimation{"Animation"};
constexpr Param<float> course{"Course"};

/// How many of `count` come, if each does with the given chance.
Input<float> binomial(std::size_t count, float chance) {
    const auto all = static_cast<float>(count);
    if (chance == 1) {
        return all;
    }
    if (count >= 256) {
        return Clamped{Gaussian{all * chance, std::sqrt(all * chance * (1 - chance))}, 0, all};
    }
    std::vector<double> weights(count + 1);
    weights[0] = 1;
    for (std::size_t tried = 1; tried <= count; ++tried) {
        for (std::size_t k = tried + 1; k-- > 0;) {
            weights[k] = weights[k] * (1.0 - chance) + (k > 0 ? weights[k - 1] * chance : 0);
        }
    }
    Choice choice{{}, {}};
    for (std::size_t k = 0; k <= count; ++k) {
        if (weights[k] > 1e-9) {
            choice.values.emplace_back(k);
            choice.weights.push_back(static_cast<float>(weights[k]));
        }
    }
    return choice;
}

bool isFlat(const Curve& curve) {
    return std::ranges::count(curve.keys, curve.keys[0].value, &Key::value) == std::ssize(curve.keys);
}

/// Of a curve of numbers with straight lines or steps between its keys. One without keys changes nothing.
float valueAt(const Curve& curve, float at) {
    const auto next = std::ranges::upper_bound(curve.keys, at, {}, &Key::at);
    if (next == curve.keys.begin()) {
        return curve.keys.empty() ? at : next->value[0];
    }
    const Key& last = *(next - 1);
    if (next == curve.keys.end() || last.ease == Ease::step) {
        return last.value[0];
    }
    return last.value[0] + (next->value[0] - last.value[0]) * (at - last.at) / (next->at - last.at);
}

/// The pixels that a particle covers by each share of a life of one second.
Curve distanceOver(const Track& speed, const Curve& ease) {
    if (isFlat(speed.curve)) {
        return {0, speed.curve.keys[0].value};
    }
    constexpr int keys = 128;
    constexpr int slices = 16 * keys;
    Curve distance{0};
    double covered = 0;
    for (int slice = 1; slice <= slices; ++slice) {
        const float end = static_cast<float>(slice) / slices;
        covered += valueAt(speed.curve, valueAt(speed.ease, valueAt(ease, end - 0.5f / slices))) / double{slices};
        if (slice % (slices / keys) == 0) {
            distance.keys.push_back({end, static_cast<float>(covered)});
        }
    }
    return distance;
}

class Assembly {
public:
    Assembly(const Emitter& emitter, const SourceFile& source)
        : m_emitter(emitter), m_source(source), m_ySign(ySign(source, YAxis::down)),
          m_system{nameOf(source), {.capacity = emitter.capacity, .emitting = emitter.emits}} {}

    Effect build() {
        addEmission();
        addSpawn();
        m_emitter.path ? addPath(*m_emitter.path) : addMotion();
        addRotation();
        const Span width = m_emitter.scale.factor * addSprites();
        const float scale = addTrack(param::size, m_emitter.scale)[0];
        if (width.isConstant()) {
            m_system.set(param::size, width.a * scale);
        } else {
            m_system.add(StartValue{param::size, (width * scale).input()});
        }

        Color color = addTrack(param::color, m_emitter.color).as<Color>();
        color.a = addTrack(param::alpha, m_emitter.alpha)[0];
        setUnlessUsual(param::color, color);
        setUnlessUsual(param::blend, m_emitter.blend);
        setUnlessUsual(param::sort, m_emitter.addsAtBack ? Sort::newestFirst : Sort::oldestFirst);
        return Effect{m_system};
    }

private:
    template <class T>
    void setUnlessUsual(Param<T> parameter, T value) {
        if (value != T{}) {
            m_system.set(parameter, value);
        }
    }

    [[nodiscard]] Vec3 placed(Vec2 point) const { return {point.x, point.y * m_ySign + 0.f}; }

    void addEmission() {
        if (m_emitter.perWave == 1 && m_emitter.chance == 1) {
            m_system.add(StreamEmitter{.rate = 1 / m_emitter.interval, .limit = m_emitter.waves, .immediate = true});
        } else if (m_emitter.waves != 0) {
            m_system.add(Burst{binomial(m_emitter.perWave, m_emitter.chance), 0, m_emitter.waves.value_or(0),
                               m_emitter.interval});
        }
        m_system.add(StartValue{param::lifetime, m_emitter.lifetime.input()});
    }

    /// The age that `by` gives, warped into a varying.
    Input<float> eased(const Input<float>& by, const Curve& ease, const std::string& name) {
        if (ease.keys.empty()) {
            return by;
        }
        const Param<float> warped{name};
        if (std::ranges::count(m_system.parameters, name, &Parameter::name) == 0) {
            m_system.addVarying(warped);
            m_system.add(Animate{warped, ease, Combine::set, by});
        }
        return warped;
    }

    /// Returns what the start value is to be multiplied by: the track's value if it has just one, or else 1.
    template <class T>
    Numbers addTrack(Param<T> parameter, const Track& track) {
        if (isFlat(track.curve)) {
            return track.curve.keys[0].value;
        }
        const Input<float> age = eased(param::normalizedAge, m_emitter.ease, "EasedAge");
        const std::string name{parameter.name == param::alpha.name ? "Alpha" : parameter.name};
        m_system.add(Animate{parameter, track.curve, Combine::multiply, eased(age, track.ease, "AgeFor" + name)});
        return Color{};
    }

    /// Counts the newborns of each wave, in steps of `step`, and starts over after `count`.
    void inTurn(Param<float> parameter, float start, float step, std::size_t count) {
        const auto end = static_cast<float>(count);
        m_system.add(
            StartCurve{parameter, {{0, start}, {end, start + step * end}}, Combine::set, param::birthIndex, true});
    }

    [[nodiscard]] Polyline chains() const {
        Polyline line{{}};
        for (const std::vector<Vec2>& chain : m_emitter.spawn.chains) {
            if (!line.points.empty()) {
                line.gaps.push_back(static_cast<int>(line.points.size()));
            }
            std::ranges::transform(chain, std::back_inserter(line.points), [&](Vec2 point) { return placed(point); });
        }
        line.points.resize(std::max<std::size_t>(line.points.size(), 2), line.points.back());
        return line;
    }

    /// Leaves in the angle the direction that the particle is to move in.
    void addSpawn() {
        const Spawn& spawn = m_emitter.spawn;
        const bool isBurst = spawn.kind == Spawn::Kind::burst;
        if (isBurst && spawn.spacing != 0) {
            inTurn(param::angle, spawn.start * m_ySign, spawn.spacing * m_ySign, m_emitter.perWave);
        } else if (isBurst || spawn.turns) {
            m_system.add(StartValue{param::angle, Range{0, 360}});
        }

        StartPosition start{.offset = placed(m_emitter.position) + placed(spawn.center)};
        if (spawn.kind == Spawn::Kind::rectangle) {
            start.shape = Box{Vec3{spawn.size.x, spawn.size.y}};
        } else if (spawn.kind == Spawn::Kind::chains) {
            start.shape = chains();
        } else if (!spawn.radius.isAlways(0)) { // The radius is drawn evenly, which crowds the centre.
            const Input<float> radius = Span{std::abs(spawn.radius.a), std::abs(spawn.radius.b)}.input();
            start.shape = isBurst || spawn.turns ? Disc{radius, 0, true, param::angle, 0} : Disc{radius, 0, true};
        }
        if (start.shape.as<Point>() == nullptr || !start.offset.isAlways(0)) {
            m_system.add(std::move(start));
        }
        if (const bool isTurned = isBurst || spawn.turns; !isTurned || !m_emitter.startRotation.isAlways(0)) {
            m_system.add(StartValue{param::angle, (m_emitter.startRotation * m_ySign).input(),
                                    isTurned ? Combine::add : Combine::set});
        }
    }

    /// The last speed over the first, if the speed changes evenly through life and nothing else acts on it.
    [[nodiscard]] std::optional<float> evenSpeedChange() const {
        const std::vector<Key>& keys = m_emitter.speed.curve.keys;
        const bool isEven = keys.size() == 2 && keys[0].at == 0 && keys[1].at == 1 && keys[0].ease == Ease::linear &&
                            m_emitter.ease.keys.empty() && m_emitter.speed.ease.keys.empty();
        if (!isEven || keys[0].value == keys[1].value || m_emitter.acceleration || m_emitter.speedLimit > 0) {
            return std::nullopt;
        }
        const float share = keys[1].value[0] / keys[0].value[0];
        return std::abs(share) <= limits::magnitude ? std::optional{share} : std::nullopt;
    }

    void addMotion() {
        // `Travel` is exact for this, where a curve on the speed scale is not.
        if (const std::optional<float> endScale = evenSpeedChange()) {
            m_system.addVarying(course);
            m_system.add(StartValue{course, param::angle});
            const Span speed = m_emitter.speed.factor * m_emitter.speed.curve.keys[0].value[0];
            m_system.add(Travel{.speed = speed.input(), .direction = course, .endSpeedScale = *endScale});
            return;
        }
        // The fastest of the speeds goes into the velocity, and the curve scales that.
        Track speed = m_emitter.speed;
        const float peak =
            std::ranges::max(speed.curve.keys, {}, [](const Key& key) { return std::abs(key.value[0]); }).value[0];
        if (peak == 0 && !m_emitter.acceleration) {
            return;
        }
        for (Key& key : speed.curve.keys) {
            key.value = peak != 0 ? key.value[0] / peak : 1;
        }
        m_system.add(StartVelocity{(speed.factor * peak).input(), param::angle, 0});
        addTrack(param::speedScale, speed);
        if (m_emitter.acceleration) {
            m_system.add(Gravity{placed(*m_emitter.acceleration)});
        }
        m_system.add(Motion{});
        if (m_emitter.speedLimit > 0) {
            m_system.add(SpeedLimit{m_emitter.speedLimit});
        }
    }

    /// The place is worked out from the age alone, so it is exact.
    void addPath(const Path& path) {
        constexpr Param<float> along{pathDistance};
        constexpr Param<float> aside{"Aside"};
        for (const Param<float> varying : {course, along, aside}) {
            m_system.addVarying(varying);
        }
        m_system.add(StartValue{course, param::angle});
        m_system.add(Animate{.parameter = along,
                             .curve = distanceOver(path.speed, m_emitter.ease),
                             .mode = Combine::set,
                             .to = path.speed.factor.input()});
        m_system.add(Formula{along, "Lifetime", Combine::multiply});
        m_system.add(Formula{aside, path.formula});
        const std::string offset = m_ySign > 0 ? "rotate([Along, Aside], Course)" : "rotate([Along, -Aside], Course)";
        m_system.add(Formula{param::position, "AxisX * " + offset + ".x + AxisY * " + offset + ".y", Combine::add});
    }

    void addRotation() {
        if (m_emitter.facesVelocity && !m_emitter.path) {
            m_system.add(StartValue{param::angle, 0});
            m_system.set(param::style, Style::facingVelocity);
            return;
        }
        if (m_emitter.fixedRotation) {
            m_system.add(StartValue{param::angle, *m_emitter.fixedRotation * m_ySign});
        }
        if (!m_emitter.spin.isAlways(0) || m_emitter.spinAcceleration != 0) {
            m_system.add(Spin{(m_emitter.spin * m_ySign).input(), m_emitter.spinAcceleration * m_ySign + 0.f});
        }
    }

    /// A constant, or a varying that has the value of each particle's animation.
    Input<float> byAnimation(Param<float> varying, const std::vector<float>& values) {
        if (std::ranges::count(values, values[0]) == std::ssize(values)) {
            return values[0];
        }
        Curve steps;
        for (const float value : values) {
            steps.keys.push_back({static_cast<float>(steps.keys.size()), value, Ease::step});
        }
        m_system.addVarying(varying);
        m_system.add(StartCurve{varying, steps, Combine::set, chosenAnimation});
        return varying;
    }

    void addFlipbook() {
        const std::vector<Animation>& all = m_emitter.animations;
        if (all.size() > 1) {
            m_system.addVarying(chosenAnimation);
            m_system.add(StartValue{chosenAnimation, Range{0, all.size()}});
        }
        std::vector<float> firsts;
        std::vector<float> counts;
        std::vector<float> rates;
        for (const Animation& animation : all) {
            firsts.push_back(firsts.empty() ? 0 : firsts.back() + counts.back());
            counts.push_back(static_cast<float>(animation.frames.size()));
            rates.push_back(animation.rate.value_or(all[0].rate.value_or(0)));
        }
        if (std::ranges::any_of(
                all, [&](const Animation& each) { return each.loops != all[0].loops || !each.rate != !all[0].rate; })) {
            m_source.warnings.push_back(
                {.message = "all animations loop, and fit the life, as the first does", .pointer = "/behaviors"});
        }
        m_system.add(
            Flipbook{.rate = all[0].rate ? std::optional{byAnimation(Param<float>{"FrameRate"}, rates)} : std::nullopt,
                     .loop = all[0].loops,
                     .frames = byAnimation(Param<float>{"FrameCount"}, counts),
                     .first = byAnimation(Param<float>{"FirstFrame"}, firsts)});
    }

    /// Returns the width at a scale of 1.
    float addSprites() {
        std::vector<std::string> names;
        for (const Animation& animation : m_emitter.animations) {
            names.insert(names.end(), animation.frames.begin(), animation.frames.end());
        }
        const SpriteSet sprites = PictureFinder{m_source, PictureFinder::Reach::subfolders}.gatherNamed(names, 0);
        sprites.applyTo(m_system, SpriteSet::Fit::scale);
        const std::size_t count = sprites.frames.size();
        if (count > m_emitter.animations.size() && count > 1) {
            addFlipbook();
        } else if (count > 1 && m_emitter.takesThemInTurn) {
            inTurn(param::frame, 0.5f, 1, count);
            if (m_emitter.perWave > 1 && m_emitter.perWave % count != 0 && m_emitter.waves != 1) {
                m_source.warnings.push_back(
                    {.message = "textureOrdered starts over with each wave", .pointer = "/particlesPerWave"});
            }
        } else if (count > 1) {
            m_system.add(StartValue{param::frame, Range{0, count}});
        }
        return count > 0 ? static_cast<float>(sprites.widest()) : discWidth;
    }

    const Emitter& m_emitter;
    const SourceFile& m_source;
    float m_ySign;
    Definition m_system;
};

} // namespace
} // namespace pixi

Effect readPixi(const SourceFile& source) {
    const JsonIn json = parseJson(source.bytes, &source.warnings);
    return withLines(source, [&] { return pixi::Assembly{pixi::parse(json, source.warnings), source}.build(); });
}

} // namespace mote::detail
