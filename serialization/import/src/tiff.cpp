#include "tiff.hpp"

#include "mote/detail/refusal.hpp"
#include "mote/limits.hpp"

#include <tiffio.h>

#include <algorithm>
#include <cstdio>

namespace mote::detail {
namespace {

using TiffHandle = std::unique_ptr<TIFF, void (*)(TIFF*)>;

struct TiffBytes {
    std::string_view bytes;
    toff_t offset = 0;
};

TiffHandle openTiff(TiffBytes& file) {
    const auto read = [](thandle_t handle, void* to, tmsize_t size) {
        auto& [bytes, offset] = *static_cast<TiffBytes*>(handle);
        const std::size_t count =
            offset < bytes.size()
                ? bytes.copy(static_cast<char*>(to), static_cast<std::size_t>(size), static_cast<std::size_t>(offset))
                : 0;
        offset += count;
        return static_cast<tmsize_t>(count);
    };
    const auto seek = [](thandle_t handle, toff_t by, int from) {
        auto& [bytes, offset] = *static_cast<TiffBytes*>(handle);
        return offset = by + (from == SEEK_CUR ? offset : 0) + (from == SEEK_END ? bytes.size() : 0);
    };
    const auto size = [](thandle_t handle) -> toff_t { return static_cast<TiffBytes*>(handle)->bytes.size(); };
    const auto quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };

    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options{TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree};
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), quiet, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), quiet, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), limits::imageFileSize);
    return {TIFFClientOpenExt(
                "", "rm", &file, read, read, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr, options.get()),
            TIFFClose};
}

template <class T>
T tagOf(TIFF* tiff, std::uint32_t tag) {
    T value{};
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

/// Whether its rows are what an `Image` holds. libtiff's general reader would premultiply them, which loses colour.
bool hasStraightRgbaRows(TIFF* tiff) {
    std::uint16_t extras = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    const auto has = [&](std::uint32_t tag, int value) { return tagOf<std::uint16_t>(tiff, tag) == value; };
    return extras == 1 && kinds[0] != EXTRASAMPLE_ASSOCALPHA && TIFFIsTiled(tiff) == 0 &&
           has(TIFFTAG_SAMPLESPERPIXEL, 4) && has(TIFFTAG_BITSPERSAMPLE, 8) &&
           has(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB) && has(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
           has(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
}

bool readRows(TIFF* tiff, Image& image) {
    bool isRead = TIFFScanlineSize64(tiff) == std::uint64_t{4} * image.width;
    for (unsigned row = 0; isRead && row < image.height; ++row) {
        isRead = TIFFReadScanline(tiff, &image.pixels[std::size_t{4} * image.width * row], row) == 1;
    }
    return isRead;
}

bool readPremultiplied(TIFF* tiff, Image& image) {
    std::vector<std::uint32_t> raster(image.pixels.size() / 4);
    if (TIFFReadRGBAImageOriented(tiff, image.width, image.height, raster.data(), ORIENTATION_TOPLEFT, 1) == 0) {
        return false;
    }
    auto next = image.pixels.begin();
    for (const std::uint32_t pixel : raster) {
        const std::uint32_t alpha = TIFFGetA(pixel);
        for (const std::uint32_t channel : {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel)}) {
            *next++ = static_cast<std::uint8_t>(alpha > 0 ? std::min(255U, (channel * 255 + alpha / 2) / alpha) : 0);
        }
        *next++ = static_cast<std::uint8_t>(alpha);
    }
    return true;
}

} // namespace

bool isTiff(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv);
}

Image decodeTiff(std::string_view bytes) {
    TiffBytes file{bytes};
    if (const TiffHandle tiff = openTiff(file)) {
        Image image{tagOf<std::uint32_t>(tiff.get(), TIFFTAG_IMAGEWIDTH),
                    tagOf<std::uint32_t>(tiff.get(), TIFFTAG_IMAGELENGTH)};
        checkImageSize(image.width, image.height);
        image.pixels.resize(std::size_t{4} * image.width * image.height);
        if (!image.pixels.empty() &&
            (hasStraightRgbaRows(tiff.get()) ? readRows : readPremultiplied)(tiff.get(), image)) {
            return image;
        }
    }
    throw Error{"is not a TIFF image that can be read"};
}

} // namespace mote::detail
