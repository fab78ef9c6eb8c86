#include "panels/add_menus.hpp"

#include "model/additions.hpp"
#include "model/offers.hpp"
#include "model/roles.hpp"
#include "model/tree_edits.hpp"
#include "widgets/parameter_menus.hpp"
#include "widgets/widgets.hpp"

namespace mote::editor {
namespace {

void addToSelection(Workbench& bench, const Effector& effector) {
    bench.focus.give(Focus::tree);
    bench.restructure(
        [effector](Definition& root, const Place& place) { return addWorkingEffector(root, place, effector); });
}

std::vector<Parameter> scopeOfSelection(const Workbench& bench) {
    return parametersAt(bench.document().draft(), bench.document().selection());
}

/// One item, or a menu of parameters if the effector needs one.
void offerEffector(Workbench& bench, Effector type) {
    if (!needsSubject(type)) {
        if (menuItem(type.name())) {
            addToSelection(bench, type);
        }
        tooltip(type.help());
        return;
    }
    submenu(type.name(), [&] {
        if (const std::optional<Subject> subject = pickSubject(scopeOfSelection(bench), 0, subjectOf(type)->access)) {
            addToSelection(bench, aimedAt(type, *subject));
        }
    });
}

/// All at a glance, and with no submenu, which would take the keyboard from the search box. An effector that needs a
/// parameter is searched for instead.
void showAllTypes(Workbench& bench, std::string& query) {
    constexpr std::size_t rolesInColumn = 2;
    const std::vector<Effector> types = effectorTypesOf(bench.library);
    for (std::size_t role = 0; role < roleTitles.size(); ++role) {
        if (role % rolesInColumn == 0) {
            role > 0 ? ImGui::SameLine() : void();
            ImGui::BeginGroup();
        }
        showText(roleTitles.at(role), theme::accent);
        for (const Effector& type : types) {
            if (static_cast<std::size_t>(roleOf(type)) != role) {
                continue;
            }
            const std::string name{type.name()};
            const bool isChosen =
                ImGui::Selectable(name.c_str(), false, ImGuiSelectableFlags_DontClosePopups, {scaled(124), 0});
            landmark(name);
            tooltip(type.help());
            if (isChosen && needsSubject(type)) {
                query = name + ' ';
            } else if (isChosen) {
                addToSelection(bench, type);
                ImGui::CloseCurrentPopup();
            }
        }
        (role + 1) % rolesInColumn == 0 ? ImGui::EndGroup() : void();
    }
}

} // namespace

void showEffectorsByRole(Workbench& bench) {
    for (std::size_t role = 0; role < roleTitles.size(); ++role) {
        submenu(roleTitles.at(role), [&] {
            for (const Effector& type : effectorTypesOf(bench.library)) {
                if (static_cast<std::size_t>(roleOf(type)) == role) {
                    offerEffector(bench, type);
                }
            }
        });
    }
}

void showEffectorSearch(Workbench& bench, std::string& query) {
    constexpr std::size_t mostShown = 16;
    if (ImGui::IsWindowAppearing()) {
        query.clear();
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(scaled(220));
    const bool isEntered = textBox(query, "Type to search", ImGuiInputTextFlags_EnterReturnsTrue);
    if (query.empty()) {
        showAllTypes(bench, query);
        return;
    }
    const std::vector<Effector> found = findEffectors(query, scopeOfSelection(bench), bench.library);
    for (std::size_t index = 0; index < std::min(found.size(), mostShown); ++index) {
        if (listItem(titleOf(found[index]), index == 0) || (isEntered && index == 0)) {
            addToSelection(bench, found[index]);
            ImGui::CloseCurrentPopup();
        }
        tooltip(found[index].help());
    }
    if (found.empty()) {
        showText("No effector has that name.", theme::quiet);
    }
}

void showChildKinds(Workbench& bench) {
    const auto offer = [&](const std::string& label, const Definition& child) {
        if (menuItem(label)) {
            bench.focus.give(Focus::tree);
            bench.restructure(
                [child](Definition& root, const Place& place) { return addWorkingChild(root, place, child); });
        }
    };
    offer("A stream", newSystem("stream"));
    offer("A burst", newBurst("burst"));
    offer("One sprite", newSprite("sprite"));
    ImGui::Separator();
    for (const std::string& event : eventsOf(systemAt(bench.document().draft(), bench.document().selection()))) {
        offer("At each particle's \"" + event + '"', newFollower("follower", event));
    }
    ImGui::Separator();
    showText("Or drag in a preset or a file.", theme::quiet);
}

} // namespace mote::editor
