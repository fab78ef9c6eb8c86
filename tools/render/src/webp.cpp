#include "encoders.hpp"
#include "mote/error.hpp"

#include <webp/encode.h>
#include <webp/mux.h>

#include <memory>

namespace mote::tool {
namespace {

void checkWebp(bool succeeded) {
    if (!succeeded) {
        throw Error{"the WebP cannot be made: it is too large, or memory has run out; lower the size or the quality"};
    }
}

std::string encodeStill(const Image& image, unsigned quality) {
    WebPConfig config;
    WebPPicture picture;
    checkWebp(WebPConfigInit(&config) != 0 && WebPPictureInit(&picture) != 0);
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> pixels{&picture, WebPPictureFree};
    if (quality == 100) {
        config.lossless = 1;
    } else {
        config.quality = static_cast<float>(quality);
        config.use_sharp_yuv = 1; // Keeps the colour of thin sparks.
    }

    std::string bytes;
    picture.use_argb = 1;
    picture.width = static_cast<int>(image.width);
    picture.height = static_cast<int>(image.height);
    picture.custom_ptr = &bytes;
    picture.writer = [](const std::uint8_t* data, std::size_t size, const WebPPicture* source) {
        static_cast<std::string*>(source->custom_ptr)->append(data, data + size);
        return 1;
    };
    checkWebp(WebPPictureImportRGBA(&picture, image.pixels.data(), 4 * picture.width) != 0 &&
              WebPEncode(&config, &picture) != 0);
    return bytes;
}

} // namespace

// Every frame is whole. WebPAnimEncoder skips what has changed little, which leaves ghosts of what fades out.
std::string encodeWebp(const Frames& frames, const FrameSource& draw, unsigned quality) {
    const std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)> mux{WebPMuxNew(), WebPMuxDelete};
    const WebPMuxAnimParams endlessLoop{.bgcolor = 0, .loop_count = 0};
    checkWebp(WebPMuxSetAnimationParams(mux.get(), &endlessLoop) == WEBP_MUX_OK);
    for (unsigned index = 0; index < frames.count; ++index) {
        const std::string still = encodeStill(draw(index), quality);
        WebPMuxFrameInfo frame{};
        frame.bitstream = {reinterpret_cast<const std::uint8_t*>(still.data()), still.size()};
        frame.duration = frames.delay(index, 1000);
        frame.id = WEBP_CHUNK_ANMF;
        frame.blend_method = WEBP_MUX_NO_BLEND;
        checkWebp(WebPMuxPushFrame(mux.get(), &frame, 1) == WEBP_MUX_OK);
    }
    WebPData file{};
    const std::unique_ptr<WebPData, decltype(&WebPDataClear)> bytes{&file, WebPDataClear};
    checkWebp(WebPMuxAssemble(mux.get(), &file) == WEBP_MUX_OK);
    return {file.bytes, file.bytes + file.size};
}

} // namespace mote::tool
