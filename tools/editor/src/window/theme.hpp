#pragma once

#include <imgui.h>

namespace mote::editor {

/// Neutral greys, so that no hue of the window misleads the eye about the effect's.
namespace theme {
inline constexpr ImU32 gap = IM_COL32(14, 15, 18, 255); ///< Between panels.
inline constexpr ImU32 panel = IM_COL32(30, 32, 37, 255);
inline constexpr ImU32 popup = IM_COL32(38, 40, 47, 255);
inline constexpr ImU32 well = IM_COL32(20, 21, 25, 255); ///< Of what takes typing or shows a picture.
inline constexpr ImU32 control = IM_COL32(52, 55, 64, 255);
inline constexpr ImU32 hovered = IM_COL32(68, 72, 84, 255);
inline constexpr ImU32 text = IM_COL32(228, 230, 235, 255);
inline constexpr ImU32 quiet = IM_COL32(150, 155, 167, 255);
inline constexpr ImU32 accent = IM_COL32(112, 168, 255, 255);
inline constexpr ImU32 selected = IM_COL32(48, 88, 152, 255);
inline constexpr ImU32 warning = IM_COL32(255, 200, 96, 255);
inline constexpr ImU32 error = IM_COL32(255, 122, 112, 255);

inline constexpr float fontHeight = 16; ///< Pixels at a scale of 1.
} // namespace theme

void applyTheme(float scale);

/// A length that is given for a scale of 1, in the window's pixels.
[[nodiscard]] float scaled(float length);
[[nodiscard]] ImU32 faded(ImU32 color, float alpha);

} // namespace mote::editor
