#include "encoders.hpp"

#include <algorithm>

namespace mote::tool {

std::string encodeSheet(const Frames& frames, const FrameSource& draw) {
    Image sheet{frames.columns * frames.size.width, frames.rows() * frames.size.height};
    sheet.pixels.resize(std::size_t{4} * sheet.width * sheet.height);
    const std::size_t rowBytes = std::size_t{4} * frames.size.width;
    for (unsigned index = 0; index < frames.count; ++index) {
        const Image frame = draw(index);
        const std::size_t top = std::size_t{index / frames.columns} * frame.height;
        for (std::size_t y = 0; y < frame.height; ++y) {
            std::copy_n(&frame.pixels[y * rowBytes], rowBytes,
                        &sheet.pixels[((top + y) * frames.columns + index % frames.columns) * rowBytes]);
        }
    }
    return encodePng(sheet);
}

} // namespace mote::tool
