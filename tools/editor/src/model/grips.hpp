#pragma once

#include "model/place.hpp"

#include <functional>

namespace mote::editor {

/// A point on the canvas that stands for some of a draft's numbers. It lasts until the draft's shape changes.
struct Grip {
    std::string name;                 ///< "Disc radius"
    Vec2 position;                    ///< In the emitter's coordinates, or in the world's if `isInWorld`.
    std::function<void(Vec2)> moveTo; ///< Changes the draft, in whole pixels and degrees.
    std::optional<Vec2> anchor{};     ///< From which a line leads to it.
    bool isInWorld = false;
};

/// Those of the selected effector, or of all the effectors of a selected system. A game's own effectors have one for
/// each vector in pixels. A velocity's is where a particle is after half a second, or
/// sooner if it dies or is slowed by then.
[[nodiscard]] std::vector<Grip> gripsAt(Definition& root, const Place& selection);

} // namespace mote::editor
