#pragma once

#include "mote/vector.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>

/// Reading names and numbers as people write them, and putting them into messages.
namespace mote::detail {

[[nodiscard]] std::string lowerCase(std::string_view ascii);
[[nodiscard]] bool equalsIgnoringCase(std::string_view a, std::string_view b);
[[nodiscard]] std::string quote(std::string_view text);

/// Throws `Error` for UTF-16, and for other bytes that are no text.
void requireUtf8(std::string_view text);
[[nodiscard]] std::string_view withoutByteOrderMark(std::string_view utf8);

/// The shortest text that reads back as `number`, in any locale.
[[nodiscard]] std::string spell(float number);

/// The whole text as a number, in any locale; spaces around it and a plus sign are allowed.
[[nodiscard]] std::optional<float> readNumber(std::string_view text);

/// "#f80", "#ff8800", or either with an alpha.
[[nodiscard]] std::optional<Color> readHexColor(std::string_view text);

/// The candidate that `misspelt` may stand for, or nothing if none is close.
[[nodiscard]] std::string_view nearest(std::string_view misspelt, std::span<const std::string_view> candidates);
/// `; did you mean "Damping"?`, or nothing if no candidate is close.
[[nodiscard]] std::string suggest(std::string_view misspelt, std::span<const std::string_view> candidates);

} // namespace mote::detail
