#pragma once

#include "mote/function_ref.hpp"
#include "widgets/icons.hpp"
#include "widgets/text.hpp"

#include <optional>
#include <span>

/// Small widgets that the panels share. Those that return a bool say whether the user changed or chose something.
namespace mote::editor {

/// Keeps the widgets in its scope apart from others with their labels.
class IdScope {
public:
    explicit IdScope(std::string_view id) { ImGui::PushID(std::string{id}.c_str()); }
    explicit IdScope(std::size_t id) { ImGui::PushID(static_cast<int>(id)); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

/// Names the last widget, or an area of the current window; see `Landmark`.
void landmark(std::string_view name);
void landmark(std::string_view name, const Area& area);

/// A window with no frame that fills the area. It appears without ending a drag or typing elsewhere.
void panel(const char* id, const Area& area, FunctionRef<void()> contents, ImGuiWindowFlags flags = 0);
inline constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void showHeading(std::string_view text);
/// A heading that folds; returns whether it is open.
bool foldingHeading(std::string_view text, bool startsOpen);

/// A width of 0 fits the label. One that is on is lit.
bool button(std::string_view label, std::string_view help = {}, bool isOn = false, float width = 0);
/// A square one, as high as a row. The help's first sentence is its name.
bool iconButton(Icon icon, std::string_view help, bool isOn = false);
/// The width that leaves room for so many of those.
[[nodiscard]] float widthBeforeButtons(int buttons);
/// Puts the next widget beside the last, unless one so wide would not fit there.
void besideIfRoom(float width);
[[nodiscard]] float buttonWidth(std::string_view label);
bool checkbox(std::string_view label, bool& value, std::string_view help = {});

/// Shows `items` while the popup is open. It opens if `opens`.
void popup(const char* id, bool opens, FunctionRef<void()> items);
/// For a right click on the last widget.
void contextMenu(FunctionRef<void()> items);
void submenu(std::string_view label, FunctionRef<void()> items, bool isEnabled = true);
/// It closes its menu.
bool menuItem(std::string_view label, const char* keys = nullptr, bool isChecked = false, bool isEnabled = true);
/// A row of a list. In a popup, it closes that.
bool listItem(std::string_view text, bool isSelected = false, std::optional<Icon> icon = {});
/// It shows `current`, and closes once `items` returns true.
bool dropDown(std::string_view current, FunctionRef<bool()> items);
bool choose(std::size_t& index, std::span<const std::string_view> choices);

bool textBox(std::string& text, const char* hint = "", ImGuiInputTextFlags flags = 0);
/// For names, which others refer to: it gives the new text only once typing has ended.
[[nodiscard]] std::optional<std::string> nameBox(const std::string& name, const char* hint = "");

} // namespace mote::editor
