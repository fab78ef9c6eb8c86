#pragma once

#include <imgui.h>

#include <cstdint>
#include <optional>

namespace mote::editor {

enum class EditCommand : std::uint8_t {
    cut,
    copy,
    paste,
    duplicate,
    remove,
    rename,
    selectAbove,
    selectBelow,
    moveUp,
    moveDown,
    add
};

/// Which widget was last clicked, and so gets the commands of the Edit menu.
class Focus {
public:
    static constexpr ImGuiID nothing = 0;
    static constexpr ImGuiID tree = 1;

    void give(ImGuiID widget) noexcept { m_owner = widget; }
    [[nodiscard]] bool isOn(ImGuiID widget) const noexcept { return m_owner == widget; }

    /// It lasts for this frame.
    void send(std::optional<EditCommand> command) noexcept { m_command = command; }
    [[nodiscard]] bool wasSent(EditCommand command) const noexcept { return m_command == command; }
    /// Whether it was sent while the widget has the focus.
    [[nodiscard]] bool wasSentTo(ImGuiID widget, EditCommand command) const noexcept {
        return isOn(widget) && wasSent(command);
    }

private:
    ImGuiID m_owner = tree;
    std::optional<EditCommand> m_command;
};

} // namespace mote::editor
