#pragma once

#include "mote/fields.hpp"

#include <imgui.h>

#include <span>
#include <string>
#include <string_view>

/// Small widgets that the panels share. Those that return a bool say whether the user changed or chose something.
namespace mote::editor {

inline const ImVec4 errorColor{1, 0.45f, 0.42f, 1};
inline const ImVec4 warningColor{1, 0.8f, 0.35f, 1};
inline const ImVec4 accentColor{0.45f, 0.72f, 1, 1};

/// Of the window, in pixels.
struct Area {
    ImVec2 position;
    ImVec2 size;
};

/// A window with no frame that fills the area. It appears without ending a drag or typing elsewhere.
void panel(const char* id, const Area& area, FunctionRef<void()> contents, ImGuiWindowFlags flags = 0);

/// Keeps the widgets in its scope apart from others with their labels.
class IdScope {
public:
    explicit IdScope(std::string_view id) { ImGui::PushID(id.data(), id.data() + id.size()); }
    explicit IdScope(std::size_t id) { ImGui::PushID(static_cast<int>(id)); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

void showText(std::string_view text);
void showWrapped(std::string_view text, const ImVec4& color);
void showHint(std::string_view text);
void showHeading(std::string_view text);
/// Of the last widget.
void tooltip(std::string_view text);

/// For users' text, in which ImGui would take "##" as a mark. In a menu, it closes that.
bool selectableText(std::string_view text, bool isSelected = false, const ImVec4* color = nullptr);
/// A square one, as high as a row.
bool squareButton(const char* label, std::string_view help, bool isOn = false);
/// The width that leaves room for so many of those.
[[nodiscard]] float widthBeforeButtons(int buttons);

/// Dragging stays in the range. Typing does not, so that the effect's own message can say what is wrong.
bool dragNumbers(Numbers& value, std::size_t shownComponents, const FieldInfo& info);
bool editColor(Numbers& color);
bool choose(std::size_t& index, std::span<const std::string_view> choices);

/// With three decimals at most, and no zeros at the end.
[[nodiscard]] std::string brief(double number);

} // namespace mote::editor
