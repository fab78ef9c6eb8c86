// The members of TreePanel that act on the selection, from its context menu and from the keys.

#include "model/tree_edits.hpp"
#include "panels/add_menus.hpp"
#include "panels/tree_panel.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>

namespace mote::editor {

void TreePanel::selectNeighbor(bool isBelow) {
    const auto selected = std::ranges::find(m_rows, m_bench.document().selection(), &Row::place);
    if (selected != m_rows.end() && selected != (isBelow ? m_rows.end() - 1 : m_rows.begin())) {
        m_bench.select((isBelow ? selected + 1 : selected - 1)->place);
    }
}

void TreePanel::run(EditCommand command) {
    using enum EditCommand;
    const Place place = m_bench.document().selection();
    if (command == cut || command == copy) {
        m_bench.copy(cargoAt(m_bench.document().draft(), place));
    }
    if (command == paste) {
        m_bench.restructure([this](Definition& root, const Place& at) {
            return unload(root, at, Drop::into, m_bench.paste(), m_bench.library);
        });
    } else if (command == rename && !place.effector) {
        m_renamed = place;
        m_beginsRenaming = true;
    } else if (command == selectAbove || command == selectBelow) {
        selectNeighbor(command == selectBelow);
    } else if (place.isRoot()) {
        return;
    } else if (command == cut || command == remove) {
        m_bench.restructure(editor::remove);
    } else if (command == duplicate) {
        m_bench.restructure(editor::duplicate);
    } else if (const std::size_t index = place.index() + (command == moveDown ? 1 : -std::size_t{1});
               (command == moveUp || command == moveDown) && index < siblingCount(m_bench.document().draft(), place)) {
        m_bench.restructure([index](Definition& root, const Place& at) { return reorder(root, at, index); });
    }
}

void TreePanel::obeyFocus() {
    using enum EditCommand;
    const Focus& focus = m_bench.focus;
    for (const EditCommand command :
         {cut, copy, paste, duplicate, remove, rename, selectAbove, selectBelow, moveUp, moveDown}) {
        // What removes needs the focus here. A curve that has the focus copies itself.
        const bool needsFocus = command == cut || command == remove || (command == copy && !focus.isOn(Focus::nothing));
        if (needsFocus ? focus.wasSentTo(Focus::tree, command) : focus.wasSent(command)) {
            m_bench.later([this, command] { run(command); });
        }
    }
}

void TreePanel::showMenu(const Place& place) {
    const auto item = [this](const char* label, const char* keys, EditCommand command, bool isEnabled) {
        if (menuItem(label, keys, false, isEnabled)) {
            m_bench.later([this, command] { run(command); });
        }
    };
    submenu("Add an effector", [this] { showEffectorsByRole(m_bench); });
    submenu("Add a child", [this] { showChildKinds(m_bench); });
    ImGui::Separator();
    const bool isPart = !place.isRoot();
    item("Cut", "Ctrl+X", EditCommand::cut, isPart);
    item("Copy", "Ctrl+C", EditCommand::copy, true);
    item("Paste", "Ctrl+V", EditCommand::paste, true);
    item("Duplicate", "Ctrl+D", EditCommand::duplicate, isPart);
    item("Rename", "F2", EditCommand::rename, !place.effector);
    item("Delete", "Delete", EditCommand::remove, isPart);
    ImGui::Separator();
    item("Move up", "Ctrl+Up", EditCommand::moveUp, isPart && place.index() > 0);
    item("Move down", "Ctrl+Down", EditCommand::moveDown,
         isPart && place.index() + 1 < siblingCount(m_bench.document().draft(), place));
}

} // namespace mote::editor
