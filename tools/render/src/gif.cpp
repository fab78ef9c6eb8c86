#include "encoders.hpp"
#include "mote/error.hpp"
#include "palette.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <memory>

namespace mote::tool {
namespace {

[[noreturn]] void failGif(int code) {
    throw Error{std::string{"the GIF cannot be made: "} + GifErrorString(code)};
}

void checkGif(const GifFileType* gif, int status) {
    if (status != GIF_OK) {
        failGif(gif->Error);
    }
}

void putEndlessLoop(GifFileType* gif) {
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> forEver{1, 0, 0};
    checkGif(gif, EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
    checkGif(gif, EGifPutExtensionBlock(gif, application.size(), application.data()));
    checkGif(gif, EGifPutExtensionBlock(gif, forEver.size(), forEver.data()));
    checkGif(gif, EGifPutExtensionTrailer(gif));
}

/// With a palette of its own, since an effect's colours change as it plays.
void putFrame(GifFileType* gif, const Image& image, int hundredths) {
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    checkGif(gif, EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));

    IndexedImage indexed = reduceColors(image);
    std::array<GifColorType, 256> colors{};
    std::ranges::transform(indexed.palette, colors.begin(),
                           [](const auto& rgb) { return GifColorType{rgb[0], rgb[1], rgb[2]}; });
    const int bits = GifBitSize(static_cast<int>(indexed.palette.size()));
    const ColorMapObject palette{1 << bits, bits, false, colors.data()};
    checkGif(gif, EGifPutImageDesc(gif, 0, 0, gif->SWidth, gif->SHeight, false, &palette));
    checkGif(gif, EGifPutLine(gif, indexed.indices.data(), static_cast<int>(indexed.indices.size())));
}

} // namespace

std::string encodeGif(const Frames& frames, const FrameSource& draw) {
    const auto append = [](GifFileType* file, const GifByteType* data, int size) {
        static_cast<std::string*>(file->UserData)->append(data, data + size);
        return size;
    };
    const auto close = [](GifFileType* file) { EGifCloseFile(file, nullptr); };
    std::string bytes;
    int problem = 0;
    std::unique_ptr<GifFileType, decltype(close)> gif{EGifOpen(&bytes, append, &problem), close};
    if (!gif) {
        failGif(problem);
    }
    EGifSetGifVersion(gif.get(), true);
    checkGif(gif.get(), EGifPutScreenDesc(gif.get(), static_cast<int>(frames.size.width),
                                          static_cast<int>(frames.size.height), 8, 0, nullptr));
    putEndlessLoop(gif.get());
    for (unsigned index = 0; index < frames.count; ++index) {
        putFrame(gif.get(), draw(index), frames.delay(index, 100));
    }
    gif.reset(); // Writes the trailer.
    return bytes;
}

} // namespace mote::tool
