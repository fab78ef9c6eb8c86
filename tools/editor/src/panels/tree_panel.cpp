#include "panels/tree_panel.hpp"

#include "model/roles.hpp"
#include "model/tree_edits.hpp"
#include "panels/add_menus.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

/// In the order of `Role`.
constexpr std::array<ImU32, roleTitles.size()> roleColors{IM_COL32(255, 168, 88, 255),  IM_COL32(132, 214, 126, 255),
                                                          IM_COL32(190, 150, 255, 255), IM_COL32(112, 190, 255, 255),
                                                          IM_COL32(88, 214, 204, 255),  IM_COL32(255, 136, 190, 255)};

bool& enabledAt(Definition& root, const Place& place) {
    Definition& system = systemAt(root, place);
    return place.effector ? system.effectors[*place.effector].enabled : system.settings.enabled;
}

ImU32 colorOfRow(const Document& document, const Place& place, bool isHeard) {
    const auto isAbout = [&](const Diagnostic& each) { return placeOf(document.draft(), each.pointer) == place; };
    return std::ranges::any_of(document.problems(), isAbout)   ? theme::error
           : std::ranges::any_of(document.warnings(), isAbout) ? theme::warning
           : isHeard                                           ? theme::text
                                                               : faded(theme::quiet, 0.6f);
}

/// A system's row takes what is dropped on its middle into itself.
Drop dropAt(float heightShare, const Place& place, const Workbench::Drag& drag) {
    if (!drag.cargo || place.isRoot()) {
        return Drop::into;
    }
    if (place.effector) {
        const bool isEffector = std::holds_alternative<std::vector<Definition::Entry>>(drag.cargo->piece);
        return !isEffector ? Drop::into : heightShare < 0.5f ? Drop::before : Drop::after;
    }
    const bool isSystem = std::holds_alternative<Definition>(drag.cargo->piece);
    return !isSystem ? Drop::into : heightShare < 0.25f ? Drop::before : heightShare > 0.75f ? Drop::after : Drop::into;
}

bool switchButton(Icon icon, const std::string& name, const char* help, ImU32 color) {
    ImGui::SameLine(0, 0);
    const bool isPressed = ImGui::InvisibleButton(help, {scaled(20), ImGui::GetFrameHeight()});
    landmark(name);
    tooltip(help);
    drawIcon(icon, lastItemArea().middle(), ImGui::IsItemHovered() ? theme::text : color);
    return isPressed;
}

} // namespace

std::string TreePanel::pathOf(const Place& place) const {
    const Definition& system = systemAt(m_bench.document().draft(), place);
    const std::string own = place.effector ? titleOf(system.effectors[*place.effector].effector) : system.name;
    return place.isRoot() ? "root" : place.owner().isRoot() ? own : pathOf(place.owner()) + '/' + own;
}

void TreePanel::listRows(const Definition& system, const Place& place, bool isHeard) {
    isHeard &= system.settings.enabled;
    m_rows.push_back({place, system.name, isHeard});
    if (m_folded.contains(pathOf(place))) {
        return;
    }
    for (std::size_t index = 0; index < system.effectors.size(); ++index) {
        m_rows.push_back({{place.system, index},
                          titleOf(system.effectors[index].effector),
                          isHeard && system.effectors[index].enabled});
    }
    for (std::size_t index = 0; index < system.children.size(); ++index) {
        listRows(system.children[index], place.child(index), isHeard);
    }
}

std::string TreePanel::figuresOf(const Place& place) const {
    const ParticleSystem* system = place.effector ? nullptr : runningAt(m_preview.system(), place);
    if (system == nullptr || system->capacity() == 0) {
        return {};
    }
    const std::optional<double> cost = m_costs.costOf(*system);
    return briefCount(system->particles().size()) + (cost ? "  " + briefMilliseconds(*cost) : "");
}

void TreePanel::showFold(const Row& row) {
    const float indent = scaled(12) * static_cast<float>(row.place.system.size() + (row.place.effector ? 1 : 0));
    const bool isPressed = ImGui::InvisibleButton("fold", {indent + scaled(16), ImGui::GetFrameHeight()});
    const Area icon = lastItemArea().cutRight(scaled(16));
    if (row.place.effector) {
        const Effector& effector =
            systemAt(m_bench.document().draft(), row.place).effectors[*row.place.effector].effector;
        ImGui::GetWindowDrawList()->AddCircleFilled(
            icon.middle(), scaled(3),
            faded(roleColors.at(static_cast<std::size_t>(roleOf(effector))), row.isHeard ? 1 : 0.3f));
        return;
    }
    const std::string path = pathOf(row.place);
    landmark("fold " + path, icon);
    drawIcon(m_folded.contains(path) ? Icon::folded : Icon::unfolded, icon.middle(), theme::quiet);
    if (isPressed && m_folded.erase(path) == 0) {
        m_folded.insert(path);
    }
}

void TreePanel::showNameBox(const Row& row, float width) {
    const bool begins = std::exchange(m_beginsRenaming, false);
    if (begins) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(width);
    if (const std::optional<std::string> name = nameBox(row.title); name && !name->empty()) {
        m_bench.restructure([name, place = row.place](Definition& root, const Place& selection) {
            systemAt(root, place).name =
                unusedName(place.isRoot() ? Definition{} : systemAt(root, place.owner()), *name);
            return selection;
        });
    }
    if (ImGui::IsItemDeactivated()) {
        m_renamed.reset();
    }
}

void TreePanel::showTitle(const Row& row, float width, bool showsSwitches) {
    ImGui::InvisibleButton("title", {width, ImGui::GetFrameHeight()},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    landmark(pathOf(row.place));
    if (ImGui::IsItemActivated()) {
        m_bench.select(row.place);
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        m_bench.later([this] { run(EditCommand::rename); });
    }
    if (m_bench.beginsDrag()) {
        m_bench.drag = {row.title,
                        cargoAt(m_bench.document().draft(), row.place),
                        {},
                        m_bench.files.documentId(),
                        row.place.isRoot() ? std::nullopt : std::optional{row.place}};
    }
    // The figures have the switches' room too, while those are hidden.
    Area area = lastItemArea();
    area.size.x += showsSwitches ? 0 : scaled(36);
    if (!row.place.effector && systemAt(m_bench.document().draft(), row.place).base) { // It is used from a file.
        drawIcon(Icon::folder, area.cutLeft(scaled(17)).middle() - Vec2{scaled(2), 0}, theme::quiet);
    }
    const std::string figures = figuresOf(row.place);
    if (!figures.empty()) {
        const float room = std::max(area.size.x - widthOf(row.title) - scaled(8), showsSwitches ? 0 : area.size.x / 2);
        const std::string shown = widthOf(figures) <= room ? figures : figures.substr(0, figures.find(' '));
        drawText(shown, area.cutRight(widthOf(shown) + scaled(4)), theme::quiet, 1);
        landmark(pathOf(row.place) + ": " + figures);
        tooltip(row.title + ": " + figures +
                "\nIts living particles, and the time that one frame's step and vertices take.");
    }
    drawText(row.title, area, colorOfRow(m_bench.document(), row.place, row.isHeard));
    contextMenu([&] { showMenu(row.place); });
}

void TreePanel::showSwitches(const Row& row, bool areSeen) {
    Document& document = m_bench.document();
    const bool isSolo = document.solo() == row.place;
    const ImU32 color = areSeen ? theme::quiet : 0;
    if (switchButton(Icon::solo, "solo " + pathOf(row.place), "Solo: see its work alone. Not saved",
                     isSolo ? theme::warning : color)) {
        document.setSolo(isSolo ? std::nullopt : std::optional{row.place});
    }
    bool& enabled = enabledAt(document.draft(), row.place);
    if (switchButton(enabled ? Icon::eye : Icon::shutEye, "mute " + pathOf(row.place), "Mute: saved as disabled",
                     color)) {
        enabled = !enabled;
        document.touch();
    }
}

void TreePanel::followDrag(const Row& row, const Area& area) {
    const Workbench::Drag& drag = *m_bench.drag;
    const bool copies = ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyAlt;
    if (drag.from && drag.documentId == m_bench.files.documentId() && !copies && !canMove(*drag.from, row.place)) {
        return;
    }
    const Drop drop = dropAt((ImGui::GetMousePos().y - area.position.y) / area.size.y, row.place, drag);
    const float y = drop == Drop::before ? area.position.y : area.end().y;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    drop == Drop::into ? list.AddRect(area.position, area.end(), theme::accent, scaled(4))
                       : list.AddLine({area.position.x, y}, {area.end().x, y}, theme::accent, scaled(2));
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
        m_bench.drop(row.place, drop, copies);
    }
}

void TreePanel::showRow(const Row& row) {
    const IdScope id{row.place.pointer()};
    Document& document = m_bench.document();
    const Area area{ImGui::GetCursorScreenPos(), {widthBeforeButtons(0), ImGui::GetFrameHeight()}};
    const bool isHovered =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) && area.contains(ImGui::GetMousePos());
    const bool isSelected = row.place == document.selection();
    if (isSelected || isHovered || !row.place.effector) {
        const ImU32 selected = m_bench.focus.isOn(Focus::tree) ? theme::selected : theme::hovered;
        ImGui::GetWindowDrawList()->AddRectFilled(
            area.position, area.end(), isSelected ? selected : faded(theme::control, isHovered ? 0.8f : 0.4f),
            scaled(4));
    }
    showFold(row);
    if (isSelected && std::exchange(m_lastSelection, row.place) != row.place && !ImGui::IsItemVisible()) {
        ImGui::SetScrollHereY();
    }
    ImGui::SameLine(0, 0);
    const float width = std::max(widthBeforeButtons(0) - 2 * scaled(20), 1.f);
    const bool showsSwitches = isHovered || document.solo() == row.place || !enabledAt(document.draft(), row.place);
    m_renamed == row.place ? showNameBox(row, width) : showTitle(row, width, showsSwitches);
    showSwitches(row, showsSwitches);
    if (m_bench.drag && isHovered) {
        followDrag(row, area);
    }
}

void TreePanel::show() {
    if (m_preview.system() != nullptr) {
        m_costs.measureNext(*m_preview.system());
    }
    const bool addsEffector =
        button("+ Effector", "Add one to the selected system (E)") || m_bench.focus.wasSent(EditCommand::add);
    if (addsEffector) {
        ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
    }
    popup("effectors", addsEffector, [this] { showEffectorSearch(m_bench, m_query); });
    besideIfRoom(buttonWidth("+ Child"));
    popup("children", button("+ Child", "Add a layer to the selected system"), [this] { showChildKinds(m_bench); });

    const Document& document = m_bench.document();
    if (document.selection() != m_lastSelection) { // It must not be hidden.
        for (Place above = document.selection(); !above.isRoot();) {
            above = above.owner();
            m_folded.erase(pathOf(above));
        }
    }
    m_renamed = m_renamed == document.selection() ? m_renamed : std::nullopt;
    m_rows.clear();
    listRows(document.draft(), {}, true);

    const IdScope id{m_bench.files.documentId()};
    ImGui::BeginChild("rows");
    const Vec2 spacing = ImGui::GetStyle().ItemSpacing;
    for (const Row& row : m_rows) {
        showRow(row);
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - spacing.y + 1);
    }
    // What is dropped below the rows goes into the root.
    ImGui::Dummy({widthBeforeButtons(0), std::max(ImGui::GetContentRegionAvail().y, 1.f)});
    if (m_bench.drag && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
        followDrag(m_rows.front(), lastItemArea());
    }
    ImGui::EndChild();
    obeyFocus();
}

} // namespace mote::editor
