// Only arithmetic and square roots, which round the same everywhere: an `ImageShape` puts these pixels into particles.

#include "sprites/painters.hpp"

#include "base/hash.hpp"
#include "sprites/tiling_noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace mote::detail::painters {
namespace {

float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

float length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

float unit(float x) {
    return std::clamp(x, 0.f, 1.f);
}

/// Rises smoothly from 0 where `x` is 0 to 1 where it is `width`.
float rise(float x, float width) {
    const float t = unit(x / width);
    return t * t * (3 - 2 * t);
}

float squared(float x) {
    return x * x;
}

float distanceToSegment(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    return length(point - from - along * unit(dot(point - from, along) / dot(along, along)));
}

/// Mirrors a point that is on the side of a line through the centre to which `normal` points.
Vec2 folded(Vec2 point, Vec2 normal) {
    return point - normal * (2 * std::max(0.f, dot(point, normal)));
}

/// How far a point is inside a box with round corners.
float depthInBox(Vec2 point, Vec2 half, float radius) {
    const Vec2 past{std::abs(point.x) - half.x + radius, std::abs(point.y) - half.y + radius};
    return radius - length({std::max(past.x, 0.f), std::max(past.y, 0.f)}) - std::min(std::max(past.x, past.y), 0.f);
}

/// How far a point is to the right of a line, as seen along it on screen.
float depthRightOf(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    return dot(point - from, {-along.y, along.x}) / length(along);
}

float thicknessOf(const Spot& spot) {
    return static_cast<float>(spot.frame) / (ringFrames - 1);
}

/// A random number from -1 to 1.
float scatter(std::size_t frame, std::size_t index) {
    return static_cast<float>(mix(frame, index) >> 48U) / 0x8000 - 1;
}

/// Round billows around a larger one, for each frame of smoke.
struct Billow {
    Vec2 center;
    float radius;
};
using Puff = std::array<Billow, 9>;

std::array<Puff, smokeFrames> makePuffs() {
    constexpr Vec2 turn{0.7071f, 0.7071f};
    std::array<Puff, smokeFrames> puffs{};
    for (std::size_t frame = 0; frame < puffs.size(); ++frame) {
        Vec2 way{1, 0};
        puffs[frame].back() = {{}, 0.62f};
        for (std::size_t index = 0; index + 1 < puffs[frame].size(); ++index) {
            const Vec2 shift{scatter(frame, 3 * index), scatter(frame, 3 * index + 1)};
            puffs[frame][index] = {way * 0.42f + shift * 0.12f, 0.35f + 0.1f * scatter(frame, 3 * index + 2)};
            way = {way.x * turn.x - way.y * turn.y, way.x * turn.y + way.y * turn.x};
        }
    }
    return puffs;
}

/// Two values of the noise, each from -1 to 1.
Vec2 swirlAt(Vec2 place) {
    return {2 * tilingNoise(place) - 1, 2 * tilingNoise(place + Vec2{0.37f, 0.59f}) - 1};
}

} // namespace

Paint square(const Spot& /*spot*/) {
    return {1};
}

Paint ring(const Spot& spot) {
    const float depth = 1 - length(spot.at);
    const float thickness = std::max(thicknessOf(spot), spot.edge);
    return {rise(depth, spot.edge) * rise(thickness + spot.edge - depth, spot.edge)};
}

Paint halo(const Spot& spot) {
    const float half = std::max(thicknessOf(spot), 3 * spot.edge) / 2;
    return {rise(half - std::abs(1 - half - length(spot.at)), half)};
}

Paint star(const Spot& spot) {
    // Five mirrors bring every point beside the tip that points up.
    Vec2 at{std::abs(spot.at.x), -spot.at.y};
    at = folded(folded(at, {0.309017f, -0.951057f}), {0.809017f, -0.587785f});
    at.x = std::abs(at.x);
    constexpr Vec2 tip{0, 0.93f};
    constexpr Vec2 notch{0.247f, 0.34f};
    const float distance = distanceToSegment(at, tip, notch);
    return {rise(0.06f + (depthRightOf(at, notch, tip) > 0 ? distance : -distance), spot.edge)};
}

Paint flare(const Spot& spot) {
    const auto ray = [](float along, float across) {
        const float left = unit(1 - std::abs(along));
        return left * squared(unit(1 - std::abs(across) / (0.03f + 0.2f * left * left * left)));
    };
    const float near = unit(1 - length(spot.at));
    return {1.5f * (ray(spot.at.x, spot.at.y) + ray(spot.at.y, spot.at.x)) + 0.7f * squared(squared(near))};
}

Paint spark(const Spot& spot) {
    const float along = unit((spot.at.x + 1) / 2);
    const float width = 0.85f * along * std::sqrt(1 - along);
    return {rise(width - std::abs(spot.at.y), 0.04f + 0.5f * width) * rise(along, 0.45f)};
}

Paint droplet(const Spot& spot) {
    constexpr Vec2 center{0.4f, 0};
    constexpr float radius = 0.58f;
    // The sides of the tail touch the ball.
    const Vec2 at{spot.at.x, -std::abs(spot.at.y)};
    const float inTail = std::min(depthRightOf(at, {-1, 0}, {0.16f, -0.528f}), 0.16f - at.x + radius);
    const float depth = at.x < 0.16f ? inTail : radius - length(at - center);
    const float shine = rise(0.24f - length(spot.at - Vec2{0.52f, -0.2f}), 0.16f);
    return {rise(depth, spot.edge), 0.66f + 0.2f * rise(depth, 0.3f) + 0.3f * shine};
}

Paint shard(const Spot& spot) {
    using Outline = std::array<Vec2, 4>;
    static constexpr std::array<Outline, shardFrames> outlines{{
        {{{-0.95f, 0.1f}, {-0.3f, -0.5f}, {0.97f, -0.05f}, {-0.1f, 0.45f}}},
        {{{-0.85f, -0.5f}, {0.4f, -0.75f}, {0.9f, 0.35f}, {-0.35f, 0.8f}}},
        {{{-0.9f, 0.55f}, {-0.45f, -0.85f}, {0.95f, 0.05f}, {0.1f, 0.5f}}},
        {{{-0.97f, -0.15f}, {0.55f, -0.45f}, {0.95f, 0.15f}, {0.3f, 0.5f}}},
    }};
    const Outline& corners = outlines[spot.frame];
    float depth = 1;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        depth = std::min(depth, depthRightOf(spot.at, corners[corner], corners[(corner + 1) % corners.size()]));
    }
    const auto facet = [&](std::size_t from) {
        return rise(depthRightOf(spot.at, corners[from], corners[from + 2]), spot.edge);
    };
    return {rise(depth, spot.edge), 1 - 0.3f * facet(0) - 0.12f * facet(1)};
}

Paint leaf(const Spot& spot) {
    const float along = (spot.at.x + 0.7f) / 1.68f;
    const float across = spot.at.y - 0.12f * spot.at.x * spot.at.x;
    const float blade = 0.8f * (1.3f * std::sqrt(unit(along)) * (1 - along) * (1 + 0.25f * along) - std::abs(across));
    const float stalk = 0.045f - distanceToSegment({spot.at.x, across}, {-0.92f, 0}, {0.6f, 0});
    const float slant = 3.2f * (spot.at.x - 0.9f * std::abs(across));
    const float vein = rise(0.09f - std::abs(slant - std::floor(slant) - 0.5f), 0.09f);
    return {rise(std::max(blade, stalk), spot.edge),
            1 - 0.16f * rise(across, spot.edge) - 0.12f * vein - 0.25f * rise(stalk, spot.edge)};
}

Paint snowflake(const Spot& spot) {
    // Mirrors bring every point beside the arm that points down.
    Vec2 at = folded({std::abs(spot.at.x), std::abs(spot.at.y)}, {0.866025f, -0.5f});
    at.x = std::abs(at.x);
    const float distance =
        std::min({distanceToSegment(at, {}, {0, 0.9f}), distanceToSegment(at, {0, 0.34f}, {0.2f, 0.5f}),
                  distanceToSegment(at, {0, 0.62f}, {0.17f, 0.76f}), at.y - 0.12f});
    return {rise(0.075f - distance, spot.edge)};
}

Paint cross(const Spot& spot) {
    return {rise(std::max(depthInBox(spot.at, {0.98f, 0.32f}, 0.14f), depthInBox(spot.at, {0.32f, 0.98f}, 0.14f)),
                 spot.edge)};
}

Paint coin(const Spot& spot) {
    const float depth = 1 - length(spot.at);
    const float face = rise(depth - 0.3f, spot.edge);
    const float rim = rise(depth - 0.09f, spot.edge) - face;
    const float mark = rise(depthInBox(spot.at, {0.14f, 0.44f}, 0.1f), spot.edge);
    const float shade = face * (1 - rise(0.7f - length(spot.at - Vec2{0.08f, 0.1f}), spot.edge));
    return {rise(depth, spot.edge), 0.5f + 0.5f * rim + 0.32f * face - 0.18f * shade - 0.22f * mark};
}

Paint paper(const Spot& spot) {
    const Vec2 bent{spot.at.x, spot.at.y - 0.16f * spot.at.x * (1 - spot.at.x * spot.at.x)};
    return {rise(depthInBox(bent, {0.9f, 0.56f}, 0.03f), spot.edge), 1 - 0.2f * rise(spot.at.x + 0.3f, 1.2f)};
}

Paint smoke(const Spot& spot) {
    static const std::array puffs = makePuffs();
    const Vec2 place = spot.at * 0.22f + Vec2{0.29f, 0.43f} * static_cast<float>(spot.frame);
    const Vec2 at = spot.at * 0.86f + swirlAt(place) * 0.09f;
    float density = 0;
    float light = 0;
    for (const auto& [center, radius] : puffs[spot.frame]) {
        const Vec2 offset = (at - center) * (1 / radius);
        const float share = unit(1 - dot(offset, offset));
        density += share * share;
        light -= share * share * (0.6f * offset.x + 0.8f * offset.y);
    }
    const float wisps = tilingNoise(at * 0.3f + place);
    return {rise(density * (0.35f + 0.9f * wisps), 0.9f) * rise(1 - length(spot.at), 0.15f),
            0.76f + 0.12f * wisps + 0.32f * light / (density + 0.15f)};
}

Paint flame(const Spot& spot) {
    // The noise rises by one repeat over the frames, so that they loop.
    const float height = (0.97f - spot.at.y) / 1.94f;
    const float risen = static_cast<float>(spot.frame) / flameFrames;
    const float sway = 2 * tilingNoise({0.05f * spot.at.x, 0.14f * spot.at.y + risen}) - 1;
    const float across = spot.at.x + 0.22f * height * sway;
    const float tongues = tilingNoise({0.31f + 0.36f * across, 0.07f * spot.at.y + risen});
    const float width = 0.8f * (1 - 0.1f * height);
    const float body = 1 - squared(across / width) - squared(unit(1 - height / 0.3f));
    const float heat = body - height * (0.93f + 0.5f * tongues) - 0.1f * rise(height - 0.8f, 0.2f);
    return {rise(heat, 0.14f), 0.5f + 0.9f * heat};
}

Paint noise(const Spot& spot) {
    return {1, tilingNoise(spot.at * 0.5f + Vec2{0.5f, 0.5f})};
}

} // namespace mote::detail::painters
