#pragma once

#include "mote/detail/frames.hpp"
#include "mote/library.hpp"

namespace mote::tool {

/// What a game needs to know to play a sheet.
struct Rendering {
    Frames frames;
    Vec2 origin; ///< The effect's, in a frame's pixels.
    float scale; ///< A frame's pixels for each of the effect's.
};

/// Throws `Error` if the file is the effect's own, one that it uses, or one of its images.
void refuseToOverwrite(const Effect& effect, const std::string& output);

/// Writes the picture's file. It needs a display, and throws `Error`.
Rendering renderPicture(Player player, const Picture& picture, const Library& library, Progress& progress);

} // namespace mote::tool
