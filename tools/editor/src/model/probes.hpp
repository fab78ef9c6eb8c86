#pragma once

#include "model/place.hpp"
#include "mote/effectors/curve.hpp"

#include <utility>

/// What the editor draws of curves and shapes. It asks small systems, so that it shows what the game will get.
namespace mote::editor {

/// At `count` evenly spaced places from `from` to `to`; empty if the keys are not valid.
[[nodiscard]] std::vector<Numbers> curveValues(std::vector<Key> keys, float from, float to, std::size_t count);

struct Outline {
    using Line = std::pair<Vec3, Vec3>;

    // In the emitter's coordinates.
    std::vector<Vec3> edge{};
    std::vector<Vec3> inside{};
    std::vector<Line> headings{}; ///< A place on the edge, and the way that the shape faces there.

    std::vector<Line> walls{}; ///< Of colliders.
};

/// Of the start shapes and the colliders of one system, as far as they are valid.
[[nodiscard]] Outline outlineOf(const Definition& root, const Place& place);

[[nodiscard]] bool is3dAt(const Definition& root, const Place& place);

} // namespace mote::editor
