#pragma once

#include "mote/pose.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace mote {

class Fields;

/// What a birth does to a full pool. Either way the loss is counted.
enum class Overflow : std::uint8_t { dropNewborn, replaceOldest };

enum class Space : std::uint8_t {
    world, ///< The pose places each newborn, which then stays behind when the emitter moves.
    local, ///< Particles live in the emitter's coordinates, and move with it.
};

constexpr auto enumNames(Overflow /*tag*/) {
    return std::to_array<std::string_view>({"dropNewborn", "replaceOldest"});
}
constexpr auto enumNames(Space /*tag*/) {
    return std::to_array<std::string_view>({"world", "local"});
}

/// All of a system that is not a parameter, an effector or a child. Times are in the system's own, scaled, seconds.
struct Settings {
    /// Living particles. If unset, what the emitters and lifetimes need; an error where that cannot be known.
    std::optional<std::size_t> capacity{};
    Overflow overflow = Overflow::dropNewborn;
    Space space = Space::world;
    bool is3d = false; ///< Also makes the descendants 3D.

    float delay = 0; ///< Before the first emission, the descendants' too. Loops do not repeat it.
    /// Of emission. If unset, the parent's duration and loop; with neither, emission is endless.
    std::optional<float> duration{};
    bool loop = false;
    float timeScale = 1;      ///< Multiplies down the tree.
    float prewarm = 0;        ///< The system starts as if it had run this long.
    bool emitting = true;     ///< Whether the timeline runs from the start, or waits for `start`.
    float maxStep = 1.f / 30; ///< A system that is not exact cuts longer steps into sub-steps.

    bool enabled = true;    ///< A disabled system and its descendants are frozen and not drawn.
    int drawOrder = 0;      ///< Within the effect, higher is on top. Adds to the parent's; ties go in tree order.
    std::uint32_t salt = 0; ///< Varies the random numbers.
    Pose pose{};            ///< Relative to the parent.
    Color tint{};           ///< Multiplies the drawn colours, the descendants' too.
    /// In the system's own coordinates. If set, it stands for the particles' bounds, the descendants' too.
    std::optional<Bounds> bounds{};
    /// For a root: updates advance it in whole steps of this length, so that even an inexact system does not depend on
    /// the frame rate. Positions, sizes and angles then read as interpolated between the last two steps.
    std::optional<float> fixedStep{};
    /// For a child: whether standard parameters that it does not set, such as the texture and the colour, come from its
    /// ancestors. They do unless it was added as a copy of an `Effect`, which should look as it does alone.
    std::optional<bool> inherit{};
    /// How strongly a manager's blasts, winds and whirls act, here and in the descendants. 0 opts out.
    float worldForceScale = 1;
    /// Whether a lower quality thins it and its descendants. If unset they are thinned, but for ribbons, beams, and
    /// systems of four particles or fewer. A manager's budget touches the others only as its last resort.
    std::optional<bool> followsQuality{};
    /// How much its own particles count towards `ParticleSystem::light`. If unset, as far as they are additive or glow.
    std::optional<float> lightScale{};
    /// For a root: when drawn in slices, all of it goes by the emitter's y, so that its layers keep their order.
    bool sortsAsOne = false;

    void describe(Fields& f);
};

} // namespace mote
