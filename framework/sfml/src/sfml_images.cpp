#include "mote/sfml_images.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "mote/error.hpp"

#include <limits>
#include <random>

namespace mote {

std::optional<Image> decodeImage(std::string_view bytes) {
    sf::Image image;
    return image.loadFromMemory(bytes.data(), bytes.size()) ? std::optional{detail::fromSfml(image)} : std::nullopt;
}

std::string encodePng(const Image& image) {
    // SFML 2.5 encodes only into a file.
    std::random_device random;
    const auto folder =
        std::filesystem::temp_directory_path() / ("mote-" + std::to_string(random()) + std::to_string(random()));
    const auto file = folder / "image.png";
    std::error_code error;
    const bool saved =
        std::filesystem::create_directory(folder, error) && detail::toSfml(image).saveToFile(file.string());
    std::string bytes = saved ? detail::readWholeFile(file, std::numeric_limits<std::size_t>::max()) : "";
    std::filesystem::remove(file, error);
    std::filesystem::remove(folder, error);
    if (!saved) {
        throw Error{"cannot encode a PNG by way of " + detail::toUtf8(file)};
    }
    return bytes;
}

} // namespace mote
