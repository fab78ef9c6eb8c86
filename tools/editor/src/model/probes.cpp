#include "model/probes.hpp"

#include "model/scope.hpp"
#include "mote/effectors/collide.hpp"
#include "mote/effectors/emitters.hpp"
#include "mote/effectors/start.hpp"

#include <cmath>
#include <numbers>

namespace mote::editor {
namespace {

constexpr float shapeSamples = 600;
constexpr std::size_t headingSamples = 24;
constexpr Param<Vec3> keptHeading{"Heading of the probe"};

class EdgeOnly final : public Fields {
    void onFlag(std::string_view name, bool& value, const FieldInfo& /*info*/) override { value |= name == "edge"; }
};

ParticleSystem probeOf(const StartPosition& start, const Definition& root, const Place& place) {
    ParticleSystem probe{"probe", Settings{.is3d = is3dAt(root, place)}};
    for (const Parameter& parameter : parametersAt(root, place)) {
        if (parameter.kind != Parameter::Kind::standard) {
            probe.declare(parameter);
        }
    }
    probe.addVarying(keptHeading);
    probe.add(Burst{shapeSamples});
    probe.add(start);
    probe.add(StartValue{keptHeading, param::heading});
    return probe;
}

void addShape(Outline& outline, StartPosition start, const Definition& root, const Place& place) {
    if (start.shape.as<Point>() != nullptr) {
        return;
    }
    const ParticleSystem whole = probeOf(start, root, place);
    for (const Particle particle : whole.particles()) {
        outline.inside.push_back(particle.get(param::position));
    }
    EdgeOnly edgeOnly;
    start.describe(edgeOnly);
    const ParticleSystem edge = probeOf(start, root, place);
    std::size_t count = 0;
    for (const Particle particle : edge.particles()) {
        outline.edge.push_back(particle.get(param::position));
        if (count++ < headingSamples) {
            outline.headings.emplace_back(outline.edge.back(), particle.get(keptHeading));
        }
    }
}

/// One that stops particles from one side only is dashed.
void addWall(std::vector<Outline::Line>& lines, Vec3 from, Vec3 to, bool isOneWay) {
    const int pieces = isOneWay ? 15 : 1;
    const Vec3 step = (to - from) * (1 / static_cast<float>(pieces));
    for (int piece = 0; piece < pieces; piece += 2) {
        lines.emplace_back(from + step * static_cast<float>(piece), from + step * static_cast<float>(piece + 1));
    }
}

void addRectangle(std::vector<Outline::Line>& lines, Vec3 min, Vec3 max, bool isOneWay) {
    if (isOneWay) {
        addWall(lines, min.xy(), {max.x, min.y}, true);
        return;
    }
    for (const Vec3 corner : {Vec3{min.x, max.y}, Vec3{max.x, min.y}}) {
        lines.emplace_back(Vec3{min.x, min.y}, corner);
        lines.emplace_back(corner, Vec3{max.x, max.y});
    }
}

void addColliders(std::vector<Outline::Line>& lines, const Colliders& colliders) {
    for (const Colliders::Plane& plane : colliders.planes) {
        const Vec3 normal = plane.normal;
        constexpr float reach = 5000;
        const Vec3 along = Vec3{normal.y, -normal.x} * (reach / std::max(1e-6f, std::hypot(normal.x, normal.y)));
        lines.emplace_back(plane.point - along, plane.point + along);
    }
    for (const Colliders::Segment& segment : colliders.segments) {
        addWall(lines, segment.from, segment.to, segment.oneWay);
    }
    for (const Colliders::Box& box : colliders.boxes) {
        addRectangle(lines, box.min, box.max, box.oneWay);
    }
    for (const Colliders::Circle& circle : colliders.circles) {
        constexpr int sides = 48;
        const auto corner = [&](int index) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(index) / sides;
            return circle.center + Vec3{std::cos(angle), std::sin(angle)} * circle.radius;
        };
        for (int side = 0; side < sides; ++side) {
            lines.emplace_back(corner(side), corner(side + 1));
        }
    }
    const auto& [origin, size, columns, solid, kinds] = colliders.tiles;
    for (int tile = 0; columns > 0 && tile < std::ssize(solid); ++tile) {
        const auto [row, column] = std::div(tile, columns);
        const Vec3 corner{origin.x + size.x * static_cast<float>(column), origin.y + size.y * static_cast<float>(row)};
        if (const std::size_t value = solid[static_cast<std::size_t>(tile)]; value != 0) {
            addRectangle(lines, corner, corner + Vec3{size.x, size.y},
                         value <= kinds.size() && kinds[value - 1].oneWay);
        }
    }
}

} // namespace

std::vector<Numbers> curveValues(std::vector<Key> keys, float from, float to, std::size_t count) {
    std::vector<Numbers> values;
    for (Key& key : keys) {
        key.at = (key.at - from) / (to - from) * static_cast<float>(count - 1);
        key.value.count = componentCount<Color>;
    }
    StartCurve start{.parameter = param::color, .by = param::birthIndex};
    start.curve.keys = std::move(keys);
    ParticleSystem probe;
    probe.add(Burst{static_cast<float>(count)});
    probe.add(std::move(start));
    if (probe.validate().empty()) {
        for (const Particle particle : probe.particles()) {
            values.emplace_back(particle.get(param::color));
        }
    }
    return values;
}

Outline outlineOf(const Definition& root, const Place& place) {
    Outline outline;
    for (const auto& [effector, enabled, provenance] : systemAt(root, place).effectors) {
        if (const auto* collide = effector.as<Collide>(); enabled && collide != nullptr) {
            addColliders(outline.walls, collide->colliders);
        } else if (const auto* start = effector.as<StartPosition>(); enabled && start != nullptr) {
            try {
                addShape(outline, *start, root, place);
            } catch (const Error&) { // The inspector says why.
                continue;
            }
        }
    }
    return outline;
}

bool is3dAt(const Definition& root, const Place& place) {
    return systemAt(root, place).settings.is3d || (!place.isRoot() && is3dAt(root, place.owner()));
}

} // namespace mote::editor
