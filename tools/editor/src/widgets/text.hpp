#pragma once

#include "window/geometry.hpp"
#include "window/theme.hpp"

#include <string>
#include <string_view>

/// All text goes through these, which ask the fonts for its characters and take no part of it as a mark of ImGui's.
namespace mote::editor {

void showText(std::string_view text, ImU32 color = theme::text);
void showWrapped(std::string_view text, ImU32 color = theme::text);
void showHint(std::string_view text);
/// Of the last widget, once the pointer rests on it.
void tooltip(std::string_view text);
/// At the pointer, at once.
void showAtPointer(std::string_view text);

[[nodiscard]] float widthOf(std::string_view text);
/// Centred on the area's height, and shortened with an ellipsis if it does not fit. `align` is 0 for left, 1 for right.
/// Returns whether it fits.
bool drawText(std::string_view text, const Area& area, ImU32 color = theme::text, float align = 0);

/// "inheritVelocity" and "InheritVelocity" become "Inherit velocity".
[[nodiscard]] std::string asWords(std::string_view name);
/// With three decimals at most, and no zeros at the end.
[[nodiscard]] std::string brief(double number);
/// "950", "12.5k", "1.2M"
[[nodiscard]] std::string briefCount(std::uint64_t count);
[[nodiscard]] std::string briefMilliseconds(double seconds);

} // namespace mote::editor
