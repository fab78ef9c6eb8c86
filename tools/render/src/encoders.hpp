#pragma once

#include "mote/detail/frames.hpp"
#include "mote/images.hpp"

#include <functional>
#include <string>

/// Each returns a file's bytes, and asks for the frames once, in order, so that they need not all be in memory.
namespace mote::tool {

using FrameSource = std::function<Image(unsigned index)>;

/// Opaque, and looping for ever.
[[nodiscard]] std::string encodeGif(const Frames& frames, const FrameSource& draw);
/// The same, with the frames' alpha. A quality of 100 is lossless.
[[nodiscard]] std::string encodeWebp(const Frames& frames, const FrameSource& draw, unsigned quality);
/// A PNG with the frames along its rows.
[[nodiscard]] std::string encodeSheet(const Frames& frames, const FrameSource& draw);

} // namespace mote::tool
