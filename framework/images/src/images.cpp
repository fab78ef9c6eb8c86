#include "mote/images.hpp"

#include "mote/detail/refusal.hpp"
#include "mote/limits.hpp"

#include <algorithm>

// Static, because SFML has a copy of its own.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image.h>
#include <stb_image_write.h>

namespace mote {

Image decodeImage(std::string_view bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto length = static_cast<int>(std::min(bytes.size(), limits::imageFileSize));
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(data, length, &width, &height, &channels) == 0 || width <= 0 || height == 0) {
        throw Error{"is not a PNG, JPEG, BMP or TGA image"};
    }
    // A bitmap that is stored top row first has a negative height.
    detail::checkImageSize(static_cast<std::uint64_t>(width), static_cast<std::uint64_t>(std::llabs(height)));
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels{
        stbi_load_from_memory(data, length, &width, &height, &channels, 4), stbi_image_free};
    if (!pixels) {
        throw Error{"is an image that is damaged or cut off"};
    }
    Image image{static_cast<unsigned>(width), static_cast<unsigned>(height)};
    image.pixels.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
    return image;
}

std::string encodePng(const Image& image) {
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    std::string bytes;
    if (image.pixels.empty() || image.pixels.size() != std::size_t{4} * image.width * image.height ||
        stbi_write_png_to_func(append, &bytes, static_cast<int>(image.width), static_cast<int>(image.height), 4,
                               image.pixels.data(), 0) == 0) {
        throw Error{"an image of " + std::to_string(image.width) + " x " + std::to_string(image.height) +
                    " pixels in " + std::to_string(image.pixels.size()) + " bytes cannot be made a PNG"};
    }
    return bytes;
}

} // namespace mote
