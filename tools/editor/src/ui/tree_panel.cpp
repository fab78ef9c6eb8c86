#include "ui/tree_panel.hpp"

#include "model/roles.hpp"
#include "model/tree_edits.hpp"
#include "ui/parameter_menus.hpp"
#include "ui/widgets.hpp"

#include <algorithm>
#include <map>

namespace mote::editor {
namespace {

void moveSelection(Document& document, std::size_t index) {
    const Place& place = document.selection();
    if (place.isRoot() || index == place.index()) {
        return;
    }
    const Place ownerPlace = place.owner();
    const Definition& owner = systemAt(document.draft(), ownerPlace);
    if (index < (place.effector ? owner.effectors.size() : owner.children.size())) {
        document.restructure([&](Definition& root, const Place& moved) { return reorder(root, moved, index); });
    }
}

/// One item, or a menu of parameters if the effector needs one.
std::optional<Effector> offerEffector(Effector effector, const Document& document) {
    const std::string name{effector.name()};
    AnyPort* port = subjectOf(effector);
    if (port == nullptr || !port->parameter.empty()) {
        const bool isChosen = ImGui::MenuItem(name.c_str());
        tooltip(effector.help());
        return isChosen ? std::optional{effector} : std::nullopt;
    }
    if (!ImGui::BeginMenu(name.c_str())) {
        return std::nullopt;
    }
    const std::optional<Subject> subject =
        pickSubject(parametersAt(document.draft(), document.selection()), 0, port->access);
    ImGui::EndMenu();
    if (!subject) {
        return std::nullopt;
    }
    port->parameter = subject->name;
    fillOpenFields([&](Fields& f) { effector.describe(f); }, neutralValue(*port, *subject));
    return effector;
}

void addEffectorMenu(Document& document, const Library& library) {
    std::multimap<Role, Effector> effectors;
    for (const Part& type : library.types()) {
        if (Effector effector; type.kind() == Part::Kind::effector) {
            static_cast<Part&>(effector) = type;
            effectors.emplace(roleOf(effector), effector);
        }
    }
    std::optional<Role> heading;
    for (const auto& [role, type] : effectors) {
        if (std::exchange(heading, role) != role) {
            ImGui::TextColored(accentColor, "%s", roleTitles.at(static_cast<std::size_t>(role)));
        }
        ImGui::Indent();
        if (const std::optional<Effector> chosen = offerEffector(type, document)) {
            document.restructure(
                [&](Definition& root, const Place& place) { return addEffector(root, place, *chosen); });
        }
        ImGui::Unindent();
    }
}

void addChildMenu(Document& document) {
    const auto add = [&](const Definition& child) {
        document.restructure([&](Definition& root, const Place& place) { return addChild(root, place, child); });
    };
    if (ImGui::MenuItem("With an emitter of its own")) {
        add(newSystem("child"));
    }
    if (ImGui::MenuItem("Where this system's particles die")) {
        add(newFollower("child"));
    }
    ImGui::TextDisabled("Or right-click a preset or a file.");
}

void menuButton(const char* label, FunctionRef<void()> items) {
    if (ImGui::Button(label)) {
        ImGui::OpenPopup(label);
    }
    if (ImGui::BeginPopup(label)) {
        items();
        ImGui::EndPopup();
    }
}

void showTreeTools(Document& document, const Library& library) {
    menuButton("Add effector", [&] { addEffectorMenu(document, library); });
    ImGui::SameLine();
    menuButton("Add child", [&] { addChildMenu(document); });

    ImGui::BeginDisabled(document.selection().isRoot());
    if (ImGui::Button("Duplicate")) {
        duplicateSelection(document);
    }
    ImGui::SameLine();
    if (ImGui::Button("Remove")) {
        removeSelection(document);
    }
    for (const ImGuiDir direction : {ImGuiDir_Up, ImGuiDir_Down}) {
        ImGui::SameLine();
        const bool isUp = direction == ImGuiDir_Up;
        if (ImGui::ArrowButton(isUp ? "up" : "down", direction)) {
            moveSelection(document, isUp ? document.selection().index() - 1 : document.selection().index() + 1);
        }
        tooltip("Effectors run from the top down. Rows can also be dragged.");
    }
    ImGui::EndDisabled();
}

class TreeRows {
public:
    explicit TreeRows(Document& document) : m_document(document) {
        for (const Diagnostic& problem : document.problems()) {
            m_faulty.push_back(placeOf(document.draft(), problem.pointer));
        }
    }

    void show() {
        showSystem(m_document.draft(), {}, true);
        if (m_dropIndex) {
            moveSelection(m_document, *m_dropIndex);
        }
    }

private:
    void showSystem(Definition& system, const Place& place, bool isHeard) {
        if (!showRow(place, system.name, system.settings.enabled, isHeard)) {
            return;
        }
        isHeard &= system.settings.enabled;
        for (std::size_t index = 0; index < system.effectors.size(); ++index) {
            auto& [effector, enabled, provenance] = system.effectors[index];
            showRow({place.system, index}, titleOf(effector), enabled, isHeard);
        }
        for (std::size_t index = 0; index < system.children.size(); ++index) {
            showSystem(system.children[index], place.child(index), isHeard);
        }
    }

    /// Returns whether it is unfolded.
    bool showRow(const Place& place, const std::string& title, bool& enabled, bool isHeard) {
        const IdScope id{place.pointer()};
        showSwitches(place, enabled);
        const auto depth = static_cast<float>(place.system.size());
        ImGui::SameLine(0, 2 + depth * ImGui::GetStyle().IndentSpacing);

        const bool isSelected = place == m_document.selection();
        const ImGuiTreeNodeFlags flags =
            ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_OpenOnArrow |
            ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_FramePadding |
            (place.effector ? ImGuiTreeNodeFlags_Leaf : 0) | (isSelected ? ImGuiTreeNodeFlags_Selected : 0);
        ImGui::PushStyleColor(ImGuiCol_Text, colorOf(place, enabled && isHeard));
        const bool isOpen = ImGui::TreeNodeEx("row", flags, "%s", title.c_str());
        ImGui::PopStyleColor();
        if (ImGui::IsItemClicked()) {
            m_document.commit();
            m_document.select(place);
        }
        followSelection(place);
        dragAndDrop(place, title);
        return isOpen;
    }

    void showSwitches(const Place& place, bool& enabled) {
        if (squareButton("M", "Mute: saved as disabled", !enabled)) {
            enabled = !enabled;
            m_document.touch();
        }
        ImGui::SameLine(0, 2);
        const bool isSolo = m_document.solo() == place;
        if (squareButton("S", "Solo: see its work alone. Not saved", isSolo)) {
            m_document.setSolo(isSolo ? std::nullopt : std::optional{place});
        }
    }

    [[nodiscard]] ImVec4 colorOf(const Place& place, bool isHeard) const {
        if (std::ranges::count(m_faulty, place) > 0) {
            return errorColor;
        }
        return !isHeard         ? ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled)
               : place.effector ? ImGui::GetStyleColorVec4(ImGuiCol_Text)
                                : accentColor;
    }

    /// Scrolls to a row that has just been selected from elsewhere.
    void followSelection(const Place& place) const {
        bool& wasSelected = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("selected"));
        const bool isSelected = place == m_document.selection();
        if (!std::exchange(wasSelected, isSelected) && isSelected && !ImGui::IsItemVisible()) {
            ImGui::SetScrollHereY();
        }
    }

    /// The dragged row is the selected one.
    void dragAndDrop(const Place& place, const std::string& title) {
        if (!place.isRoot() && ImGui::BeginDragDropSource()) {
            ImGui::SetDragDropPayload("row", nullptr, 0);
            showText(title);
            ImGui::EndDragDropSource();
        }
        const Place& dragged = m_document.selection();
        const bool isSibling =
            !place.isRoot() && place.owner() == dragged.owner() && !place.effector == !dragged.effector;
        if (isSibling && ImGui::BeginDragDropTarget()) {
            m_dropIndex = ImGui::AcceptDragDropPayload("row") != nullptr ? std::optional{place.index()} : m_dropIndex;
            ImGui::EndDragDropTarget();
        }
    }

    Document& m_document;
    std::vector<Place> m_faulty;
    std::optional<std::size_t> m_dropIndex;
};

} // namespace

void showTree(Document& document, const Library& library) {
    showTreeTools(document, library);
    ImGui::Separator();
    ImGui::BeginChild("rows");
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{2, 2});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{4, 2});
    TreeRows{document}.show();
    ImGui::PopStyleVar(2);
    ImGui::EndChild();
}

void duplicateSelection(Document& document) {
    if (!document.selection().isRoot()) {
        document.restructure([](Definition& root, const Place& place) { return duplicate(root, place); });
    }
}

void removeSelection(Document& document) {
    if (!document.selection().isRoot()) {
        document.restructure([](Definition& root, const Place& place) { return remove(root, place); });
    }
}

} // namespace mote::editor
