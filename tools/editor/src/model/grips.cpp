#include "model/grips.hpp"

#include "model/renaming.hpp"
#include "model/scope.hpp"
#include "mote/effectors.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace mote::editor {
namespace {

constexpr float degreesPerRadian = 180 / std::numbers::pi_v<float>;

Vec2 polar(float length, float degrees) {
    return Vec2{std::cos(degrees / degreesPerRadian), std::sin(degrees / degreesPerRadian)} * length;
}
float lengthOf(Vec2 way) {
    return std::hypot(way.x, way.y);
}
float degreesOf(Vec2 way) {
    return std::atan2(way.y, way.x) * degreesPerRadian;
}
/// The sum turns -0 into 0.
float whole(float number) {
    return std::round(number) + 0.f;
}

/// The constant, or the greater end of a range; 0 for anything else.
Numbers greatestOf(const AnyInput& input) {
    const auto* range = input.distribution.as<Range>();
    return range != nullptr ? range->max : input.isConstant() ? input.constant : Numbers{};
}

/// The constant, or the middle of a range; 0 for anything else.
float middleOf(const AnyInput& input) {
    const auto* range = input.distribution.as<Range>();
    return range != nullptr ? (range->min[0] + range->max[0]) / 2 : greatestOf(input)[0];
}

void setMiddle(AnyInput& input, float middle) {
    if (auto* range = input.distribution.as<Range>()) {
        const float shift = whole(middle - middleOf(input));
        *range = {range->min[0] + shift, range->max[0] + shift};
    } else if (input.isConstant()) {
        input.constant = whole(middle);
    }
}

/// Makes the grips of effectors. A range keeps its proportions as its greater end is dragged.
class GripFinder final : public Fields {
public:
    /// `flight` is the seconds for which a velocity's arrow stands.
    explicit GripFinder(float flight = 1) : m_flight(flight) {}

    std::vector<Grip> grips;

    void add(Effector& effector) {
        m_owner = effector.name();
        m_origin = {};
        if (auto* start = effector.as<StartPosition>()) {
            addStart(*start);
        } else if (auto* launch = effector.as<StartVelocity>()) {
            addLaunch(*launch);
        } else if (auto* travel = effector.as<Travel>()) {
            addArrow(travel->speed, travel->direction);
        } else if (auto* attractor = effector.as<Attractor>()) {
            addCentered(*attractor);
        } else if (auto* vortex = effector.as<Vortex>()) {
            addCentered(*vortex);
        } else if (auto* orbit = effector.as<Orbit>()) {
            addLength("radius", orbit->radius, 45);
        } else if (auto* collide = effector.as<Collide>()) {
            addColliders(collide->colliders);
        } else if (effector.as<Disintegrate>() == nullptr) {
            m_part = &effector;
            effector.describe(*this);
        }
    }

private:
    void addGrip(std::string_view name, Vec2 position, std::function<void(Vec2)> moveTo,
                 std::optional<Vec2> anchor = {}) {
        grips.push_back({m_owner + ' ' + std::string{name}, m_origin + position,
                         [origin = m_origin, change = std::move(moveTo)](Vec2 to) { change(to - origin); },
                         anchor ? std::optional{m_origin + *anchor} : std::nullopt});
    }

    template <class Point>
    void addPoint(std::string_view name, Point& point) {
        addGrip(name, {point.x, point.y}, [&point](Vec2 to) {
            point.x = whole(to.x);
            point.y = whole(to.y);
        });
    }

    void addPointInput(std::string_view name, AnyInput& input) {
        if (input.isConstant()) {
            addGrip(name, input.constant.as<Vec2>(), [&input](Vec2 to) {
                input.constant.values[0] = whole(to.x);
                input.constant.values[1] = whole(to.y);
            });
        }
    }

    [[nodiscard]] static bool isDraggable(const AnyInput& input) {
        return input.isConstant() || input.distribution.as<Range>() != nullptr;
    }

    static void setGreatest(AnyInput& input, float value, std::size_t component = 0) {
        value = whole(value);
        if (auto* range = input.distribution.as<Range>()) {
            const float share = range->max[component] > 0 ? range->min[component] / range->max[component] : 1;
            range->min.values[component] = std::min(value, whole(value * share));
            range->max.values[component] = value;
        } else if (input.isConstant()) {
            input.constant.values[component] = value;
        }
    }

    void addLength(std::string_view name, AnyInput& length, float degrees, Vec2 stretch = {1, 1}) {
        const Vec2 unit{polar(1, degrees).x * stretch.x, polar(1, degrees).y * stretch.y};
        if (isDraggable(length) && unit != Vec2{}) {
            addGrip(name, unit * greatestOf(length)[0], [&length, unit](Vec2 to) {
                setGreatest(length,
                            std::max(0.f, (to.x * unit.x + to.y * unit.y) / (unit.x * unit.x + unit.y * unit.y)));
            });
        }
    }

    /// The two edges of an angle about `middle`. `setAngle` gets the full angle.
    void addEdges(std::string_view name, float middle, float angle, float reach,
                  const std::function<void(float)>& setAngle) {
        const auto moveTo = [=](Vec2 to) {
            const float full = 2 * std::abs(std::remainder(degreesOf(to) - middle, 360.f));
            setAngle(full > 354 ? 360 : whole(full));
        };
        addGrip(name, polar(reach, middle + angle / 2), moveTo, Vec2{});
        addGrip(std::string{name} + ", other edge", polar(reach, middle - angle / 2), moveTo, Vec2{});
    }

    void addArrow(AnyInput& speed, AnyInput& direction) {
        if (isDraggable(speed)) {
            const auto moveTo = [&speed, &direction, flight = m_flight](Vec2 to) {
                setGreatest(speed, lengthOf(to) / flight);
                setMiddle(direction, degreesOf(to));
            };

            addGrip("speed", polar(greatestOf(speed)[0] * m_flight, middleOf(direction)), moveTo, Vec2{});
        }
    }

    void addLaunch(StartVelocity& launch) {
        addArrow(launch.speed, launch.direction);
        if (!launch.spread || launch.spread->isConstant()) {
            const float spread = launch.spread ? launch.spread->constant[0] : launch.alongShape ? 0.f : 360.f;
            addEdges("spread", middleOf(launch.direction), spread, 0.75f * m_flight * greatestOf(launch.speed)[0],
                     [&launch](float angle) { launch.spread = angle; });
        }
    }

    void addDisc(Disc& disc) {
        const float middle = middleOf(disc.direction);
        const Vec2 stretch = disc.stretch.isConstant() ? disc.stretch.constant.as<Vec2>() : Vec2{1, 1};
        const bool isArc = disc.arc.isConstant() && disc.arc.constant[0] < 360;
        // Off the axis, where the grips of a velocity are at first.
        addLength("radius", disc.radius, isArc ? middle : 90, stretch);
        if (!disc.innerRadius.isAlways(0)) {
            addLength("inner radius", disc.innerRadius, isArc ? middle : 90, stretch);
        }
        if (isArc) {
            addEdges("arc", middle, disc.arc.constant[0], greatestOf(disc.radius)[0],
                     [&disc](float angle) { disc.arc = angle; });
        }
    }

    void addCone(Cone& cone) {
        const float middle = degreesOf(cone.axis.xy());
        const float reach = std::max(greatestOf(cone.length)[0], 0.f);
        const auto moveTo = [&cone](Vec2 to) {
            setGreatest(cone.length, lengthOf(to));
            cone.axis = Vec2{whole(to.x), whole(to.y)} != Vec2{} ? Vec3{whole(to.x), whole(to.y)} : cone.axis;
        };
        addGrip("length", polar(reach, middle), moveTo, Vec2{});
        if (cone.spread.isConstant()) {
            addEdges("spread", middle, cone.spread.constant[0], std::max(0.75f * reach, 30.f),
                     [&cone](float angle) { cone.spread = angle; });
        }
    }

    void addStart(StartPosition& start) {
        addPointInput("offset", start.offset);
        if (!start.shape) {
            return;
        }
        m_owner = start.shape.name();
        m_origin = greatestOf(start.offset).as<Vec2>();
        if (auto* disc = start.shape.as<Disc>()) {
            addDisc(*disc);
        } else if (auto* sphere = start.shape.as<Sphere>()) {
            addLength("radius", sphere->radius, 90);
        } else if (auto* cone = start.shape.as<Cone>()) {
            addCone(*cone);
        } else if (auto* box = start.shape.as<Box>(); box != nullptr && isDraggable(box->size)) {
            addGrip("size", greatestOf(box->size).as<Vec2>() * 0.5f, [box](Vec2 to) {
                setGreatest(box->size, 2 * std::abs(to.x), 0);
                setGreatest(box->size, 2 * std::abs(to.y), 1);
            });
        } else {
            m_part = &start.shape;
            start.shape.describe(*this);
        }
    }

    template <class Force>
    void addCentered(Force& force) {
        const std::size_t first = grips.size();
        addPointInput("center", force.center);
        m_origin = greatestOf(force.center).template as<Vec2>();
        if (force.range) {
            addGrip(
                "range", {*force.range, 0}, [&force](Vec2 to) { force.range = std::max(1.f, whole(lengthOf(to))); },
                Vec2{});
        }
        for (Grip& grip : std::span{grips}.subspan(first)) {
            grip.isInWorld = !force.relative;
        }
    }

    void addColliders(Colliders& colliders) {
        constexpr float normalLength = 40;
        for (Colliders::Plane& plane : colliders.planes) {
            addPoint("plane", plane.point);
            const Vec2 point = plane.point.xy();
            const auto turn = [&plane, point](Vec2 to) {
                const Vec2 unit = polar(1000, whole(degreesOf(to - point)));
                plane.normal = {whole(unit.x) / 1000, whole(unit.y) / 1000};
            };
            addGrip("plane's normal", point + polar(normalLength, degreesOf(plane.normal.xy())), turn, point);
        }
        for (Colliders::Segment& segment : colliders.segments) {
            addPoint("segment's start", segment.from);
            addPoint("segment's end", segment.to);
        }
        for (Colliders::Box& box : colliders.boxes) {
            addPoint("box's least corner", box.min);
            addPoint("box's greatest corner", box.max);
            const Vec2 middle = (box.min + box.max).xy() * 0.5f;
            addGrip("box", middle, [&box, middle](Vec2 to) {
                const Vec3 shift{whole(to.x - middle.x), whole(to.y - middle.y)};
                box.min = box.min + shift;
                box.max = box.max + shift;
            });
        }
        for (Colliders::Circle& circle : colliders.circles) {
            addPoint("circle", circle.center);
            addGrip("circle's radius", circle.center.xy() + Vec2{circle.radius, 0},
                    [&circle](Vec2 to) { circle.radius = whole(lengthOf(to - circle.center.xy())); });
        }
        if (!colliders.tiles.solid.empty()) {
            addPoint("tiles", colliders.tiles.origin);
        }
    }

    /// Sizes have a lower limit, and places do not.
    [[nodiscard]] static bool isPlace(const Numbers& value, const FieldInfo& info) {
        return info.unit == "px" && info.min < 0 && (value.count == 2 || value.count == 3);
    }

    /// A field list hands out copies of plain vectors, so such a grip walks the list again to change its own.
    void onNumbers(std::string_view name, Numbers& value, bool /*resizable*/, const FieldInfo& info) override {
        if (!isPlace(value, info)) {
            return;
        }
        const std::size_t index = m_placesSeen++;
        if (m_move) {
            if (index == m_move->first) {
                value.values[0] = whole(m_move->second.x);
                value.values[1] = whole(m_move->second.y);
            }
            return;
        }
        addGrip(name, value.as<Vec2>(), [part = m_part, index](Vec2 to) {
            GripFinder mover;
            mover.m_move = {index, to};
            part->describe(mover);
        });
    }

    float m_flight;
    std::string m_owner;
    Vec2 m_origin;
    Part* m_part = nullptr;
    std::size_t m_placesSeen = 0;
    std::optional<std::pair<std::size_t, Vec2>> m_move;
};

float flightAt(const Definition& root, const Place& place) {
    float drag = 0;
    for (const auto& [effector, enabled, provenance] : systemAt(root, place).effectors) {
        if (const auto* plain = effector.as<Drag>(); enabled && plain != nullptr) {
            drag += greatestOf(plain->drag)[0];
        } else if (const auto* wind = effector.as<Wind>(); enabled && wind != nullptr) {
            drag += greatestOf(wind->drag)[0];
        }
    }
    return std::max(0.01f, std::min(longestLifeAt(root, place), 1 / std::max(drag, 2.f)));
}

} // namespace

std::vector<Grip> gripsAt(Definition& root, const Place& selection) {
    Definition& system = systemAt(root, selection);
    std::vector<Grip> grips;
    bool usesTarget = false;
    for (std::size_t index = 0; index < system.effectors.size(); ++index) {
        if (system.effectors[index].enabled && selection.effector.value_or(index) == index) {
            GripFinder finder{flightAt(root, selection)};
            finder.add(system.effectors[index].effector);
            std::ranges::move(finder.grips, std::back_inserter(grips));
            usesTarget |= parametersUsedBy(system.effectors[index].effector).contains(std::string{param::target.name});
        }
    }
    const std::vector<Parameter> scope = parametersAt(root, selection);
    const Numbers target = findNamed(scope, param::target.name)->value.numbers();
    if (target.count == 3 && (usesTarget || *findNamed(scope, param::style.name)->value.as<Style>() == Style::beam)) {
        // Where it is inherited, the ancestor's moves, so that all that aim there stay together.
        Place owner{selection.system};
        while (!owner.isRoot() && !declares(systemAt(root, owner), param::target.name)) {
            owner = owner.owner();
        }
        Definition& aimed =
            findNamed(inheritedAt(root, selection), param::target.name) != nullptr ? systemAt(root, owner) : system;
        grips.push_back({"Target", target.as<Vec2>(), [&aimed, target](Vec2 to) {
                             aimed.set(param::target, {whole(to.x), whole(to.y), target[2]});
                         }});
    }
    return grips;
}

} // namespace mote::editor
