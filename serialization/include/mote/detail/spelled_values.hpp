#pragma once

#include "mote/detail/checks.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>

/// The words and short forms of effect files, which reading and writing share.
namespace mote::detail {

/// A colour, "#rrggbb" or "#rrggbbaa"; or a number, "infinity" among them.
[[nodiscard]] std::optional<Numbers> readSpelledNumbers(std::string_view text);

/// Unset unless eight bits a channel hold the colour exactly.
[[nodiscard]] std::optional<std::string> hexColor(Color color);

/// Whether a string, where an input is expected, is taken as a parameter's name: if it does not start like a value.
[[nodiscard]] bool namesParameter(std::string_view text);

/// An index into `namedBlends`.
enum class BlendName : std::uint8_t {};
constexpr auto enumNames(BlendName /*tag*/) {
    return std::to_array<std::string_view>({"normal", "additive", "multiply", "screen"});
}
inline constexpr std::array namedBlends{Blend::normal, Blend::additive, Blend::multiply, Blend::screen};

/// Visits, with its tag in files, a value of each type that is not numeric and that a parameter can be saved with.
template <class Visit>
void forEachSavedType(const Visit& visit) {
    visit("bool", bool{});
    visit("int", int{});
    visit("text", std::string{});
    visit("texture", Texture{});
    visit("sheet", Sheet{});
    visit("blend", Blend{});
    visit("sort", Sort{});
    visit("style", Style{});
    visit("material", Material{});
    visit("band", Band{});
}

} // namespace mote::detail
