#pragma once

#include "mote/images.hpp"

#include <gif_lib.h>
#include <webp/demux.h>

#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>

/// Reads animations back with the formats' own decoders.
namespace mote::test {

struct Animation {
    std::vector<Image> frames;
    std::vector<int> milliseconds; ///< That each frame is shown.
    bool loopsForEver = false;
};

inline Animation decodeGif(const std::filesystem::path& file) {
    const auto close = [](GifFileType* opened) { DGifCloseFile(opened, nullptr); };
    const std::unique_ptr<GifFileType, decltype(close)> gif{DGifOpenFileName(file.c_str(), nullptr), close};
    if (!gif || DGifSlurp(gif.get()) != GIF_OK) {
        throw std::runtime_error{"not a GIF: " + file.string()};
    }
    Animation animation;
    for (int index = 0; index < gif->ImageCount; ++index) {
        const SavedImage& saved = gif->SavedImages[index];
        Image image{static_cast<unsigned>(saved.ImageDesc.Width), static_cast<unsigned>(saved.ImageDesc.Height)};
        for (const GifByteType entry : std::span{saved.RasterBits, std::size_t{image.width} * image.height}) {
            const GifColorType color = saved.ImageDesc.ColorMap->Colors[entry];
            image.pixels.insert(image.pixels.end(), {color.Red, color.Green, color.Blue, 255});
        }
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif.get(), index, &control);
        animation.frames.push_back(std::move(image));
        animation.milliseconds.push_back(10 * control.DelayTime);
    }
    std::string extensions;
    const SavedImage& first = gif->SavedImages[0];
    for (const auto& block : std::span{first.ExtensionBlocks, static_cast<std::size_t>(first.ExtensionBlockCount)}) {
        extensions.append(block.Bytes, block.Bytes + block.ByteCount);
    }
    using std::string_view_literals::operator""sv;
    animation.loopsForEver = extensions.starts_with("NETSCAPE2.0\1\0\0"sv);
    return animation;
}

inline Animation decodeWebp(const std::string& bytes) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder{WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete};
    WebPAnimInfo info{};
    if (WebPAnimDecoderGetInfo(decoder.get(), &info) == 0) {
        throw std::runtime_error{"not a WebP"};
    }
    Animation animation;
    animation.loopsForEver = info.loop_count == 0;
    const std::size_t size = std::size_t{4} * info.canvas_width * info.canvas_height;
    std::uint8_t* pixels = nullptr;
    for (int start = 0, end = 0; WebPAnimDecoderGetNext(decoder.get(), &pixels, &end) != 0; start = end) {
        animation.frames.push_back({info.canvas_width, info.canvas_height, {pixels, pixels + size}});
        animation.milliseconds.push_back(end - start);
    }
    return animation;
}

} // namespace mote::test
