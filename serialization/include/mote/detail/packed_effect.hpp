#pragma once

#include "mote/library.hpp"
#include "mote/param.hpp"

namespace mote::detail {

/// An effect file together with its embedded images, which the text names by number.
struct PackedEffect {
    std::string text;
    std::vector<std::shared_ptr<const Image>> images;
};

[[nodiscard]] PackedEffect pack(const Definition& definition, const Library& library);
[[nodiscard]] Effect unpack(const PackedEffect& packed, const Library& library);

/// The same for one parameter's value. The text is an object with that parameter as its one member.
[[nodiscard]] PackedEffect packValue(const Parameter& parameter, const Library& library);
[[nodiscard]] Value unpackValue(const PackedEffect& packed, const Library& library);

/// What a packed effect's text calls its images: no path that a real texture would have.
[[nodiscard]] inline std::string packedImageName(std::size_t index) {
    return "<packed>-" + std::to_string(index + 1) + ".png";
}

} // namespace mote::detail
