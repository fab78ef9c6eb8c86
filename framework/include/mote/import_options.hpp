#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mote {

enum class YAxis : std::uint8_t { down, up };

constexpr auto enumNames(YAxis /*tag*/) {
    return std::to_array<std::string_view>({"down", "up"});
}

/// What another editor's file leaves to the game. Paths are UTF-8. An effect file needs none of this.
struct ImportOptions {
    std::optional<YAxis> yAxis{}; ///< Where the file's y points; by default, as is usual for its format.
    std::string texture{};        ///< The image to use if the file names none, or one that cannot be found.
    std::string textures{};       ///< A folder or an atlas, in which to look first for those that it names.

    friend auto operator<=>(const ImportOptions&, const ImportOptions&) = default;
};

} // namespace mote
