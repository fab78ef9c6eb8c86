#include "beams.hpp"

#include "mote/detail/drawing.hpp"
#include "plane.hpp"
#include "quads.hpp"
#include "scattered.hpp"

#include <algorithm>
#include <bit>

namespace mote::detail {
namespace {

constexpr float mostBends = 256;

/// A beam or one of its forks, on screen.
struct Bolt {
    Vec2 from;
    Vec2 to;
    Vec2 halfWidths; ///< At those two.
    float jitter;
    float spacing;
    std::uint64_t key; ///< Decides its shape.
};

/// From -1 to 1, and 0 at both ends. It is a sum of zigzags, each twice as fine and less high than the one before, so
/// that a beam keeps its shape as it grows or shrinks.
float strayAt(float along, std::size_t segments, std::uint64_t key) {
    constexpr float roughness = 0.62f;
    float sum = 0;
    float height = 1;
    float heights = 0;
    for (std::size_t count = 3; count < 2 * segments; count *= 2, height *= roughness) {
        const float place = along * static_cast<float>(count);
        const auto bend = static_cast<std::size_t>(place);
        const auto heightAt = [&](std::size_t index) {
            return index == 0 || index >= count ? 0 : 2 * scattered(key, count + index) - 1;
        };
        sum += height * std::lerp(heightAt(bend), heightAt(bend + 1), place - static_cast<float>(bend));
        heights += height;
    }
    // The zigzags seldom peak together, so their sum is enlarged, and cut off where they do.
    return heights > 0 ? std::clamp(2 * sum / heights, -1.f, 1.f) : 0;
}

/// `model` has the colour.
void makeJoints(const DrawSetup& setup, const Bolt& bolt, BandJoint model, float tiling,
                std::vector<BandJoint>& joints) {
    const Vec2 line = bolt.to - bolt.from;
    const Vec2 side = plane::turnedClockwise(plane::directionOr(line, {1, 0}));
    const bool isEven = bolt.jitter == 0 && tiling == 0;
    const auto segments = static_cast<std::size_t>(
        isEven ? 1 : std::min(mostBends, std::max(1.f, std::round(plane::length(line) / bolt.spacing))));
    joints.clear();
    for (std::size_t index = 0; index <= segments; ++index) {
        const float along = static_cast<float>(index) / static_cast<float>(segments);
        const float inTexture = tiling > 0 ? std::fmod(static_cast<float>(index), tiling) / tiling : along;
        model.center = bolt.from + line * along + side * (bolt.jitter * strayAt(along, segments, bolt.key));
        model.offset = side * std::lerp(bolt.halfWidths.x, bolt.halfWidths.y, along);
        model.along =
            static_cast<std::uint16_t>(std::ceil((setup.isRound() ? 0.5f : inTexture) * BandJoint::wholeFrame));
        model.link = index < segments ? 0 : BandJoint::noLink;
        joints.push_back(model);
    }
}

/// It leaves the first three quarters of the trunk at 20 to 45 degrees, to each side in turn.
Bolt forkOf(const Bolt& trunk, std::span<const BandJoint> joints, const Band& band, int number) {
    const std::uint64_t key = trunk.key + 0x10000U * static_cast<std::uint64_t>(number + 1);
    const float along = 0.75f * (static_cast<float>(number) + scattered(key, 0)) / static_cast<float>(band.forks);
    const float place = along * static_cast<float>(joints.size() - 1);
    const auto joint = static_cast<std::size_t>(place);
    const Vec2 from =
        joints[joint].center + (joints[joint + 1].center - joints[joint].center) * (place - static_cast<float>(joint));
    const Vec2 line = trunk.to - trunk.from;
    const bool isLeft = (number % 2 == 0) == (scattered(trunk.key, 0) < 0.5f);
    const float slope = std::lerp(0.36f, 1.f, scattered(key, 1)) * (isLeft ? -1.f : 1.f);
    const float share = band.forkLength * std::lerp(0.5f, 1.f, scattered(key, 2));
    return {from,
            from + (line + plane::turnedClockwise(line) * slope) * (share / std::sqrt(1 + slope * slope)),
            {0.6f * std::lerp(trunk.halfWidths.x, trunk.halfWidths.y, along), 0},
            trunk.jitter * std::sqrt(share) * 0.8f,
            trunk.spacing,
            key};
}

} // namespace

void BeamWriter::write(const DrawSetup& setup, const Particles& particles, const RibbonPoints& points,
                       BandOutput& output) {
    const Band& band = *setup.band;
    const Transform toScreen = setup.appearance.transform * emitterFrameOf(particles);
    std::uint32_t index = 0;
    for (const Particle particle : particles) {
        const std::uint32_t point = index++;
        const auto valueOf = [&](RibbonPoints::Field field) { return points[field][point]; };
        const Projected target = project(setup, toScreen.point(particle.get(param::target)));
        const float zoom = valueOf(RibbonPoints::zoom);
        if (zoom == 0 || target.zoom == 0) {
            continue;
        }
        const float scale = std::abs(setup.appearance.scale.y) * std::min(zoom, target.zoom);
        const float halfWidth = valueOf(RibbonPoints::halfWidth) +
                                plane::length({valueOf(RibbonPoints::offsetX), valueOf(RibbonPoints::offsetY)});
        const auto shape = static_cast<std::uint64_t>(std::max(0.f, particle.age() * band.flicker));
        const Bolt trunk{{valueOf(RibbonPoints::x), valueOf(RibbonPoints::y)},
                         target.position,
                         {halfWidth, halfWidth * target.zoom / zoom},
                         band.jitter * scale,
                         band.spacing * scale,
                         seedOf(particles) + particle.id() * 0x9e3779b97f4a7c15U + (shape << 24U)};
        const auto add = [&](const Bolt& bolt, std::vector<BandJoint>& joints) {
            makeJoints(setup, bolt, {.color = std::bit_cast<VertexColor>(valueOf(RibbonPoints::color))},
                       setup.isRound() ? 0 : std::max(0.f, std::round(valueOf(RibbonPoints::tiling))), joints);
            output.add(setup, {joints.data(), joints.size(), 1, static_cast<std::size_t>(valueOf(RibbonPoints::frame)),
                               nullptr, point, bolt.jitter > 0});
        };
        add(trunk, m_trunk);
        for (int number = 0; number < band.forks; ++number) {
            add(forkOf(trunk, m_trunk, band, number), m_fork);
        }
    }
}

} // namespace mote::detail
