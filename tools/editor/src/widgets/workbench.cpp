#include "widgets/workbench.hpp"

#include "window/theme.hpp"

namespace mote::editor {

void Workbench::runLater() {
    while (!m_later.empty()) {
        for (const FileActions::Action& action : std::exchange(m_later, {})) {
            try {
                action();
            } catch (const Error& error) {
                files.tell(error.what());
            }
        }
    }
}

void Workbench::select(const Place& place) {
    focus.give(Focus::tree);
    later([this, place] {
        document().commit();
        document().select(place);
    });
}

void Workbench::restructure(std::function<Place(Definition&, const Place&)> change) {
    later([this, apply = std::move(change)] { document().restructure(apply); });
}

void Workbench::copy(Cargo cargo) {
    m_copiedText = files.draftText().write(cargo.piece);
    m_copiedScope = std::move(cargo.scope);
    ImGui::SetClipboardText(m_copiedText.c_str());
}

Cargo Workbench::paste() const {
    const std::string text = ImGui::GetClipboardText();
    try {
        return {files.draftText().read(text, files.folder()),
                text == m_copiedText ? m_copiedScope : std::vector<Parameter>{}};
    } catch (const Error& error) {
        throw Error{std::string{"The clipboard holds nothing that can be pasted here:\n\n"} + error.what()};
    }
}

bool Workbench::beginsDrag() const {
    return !drag && ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, scaled(6));
}

void Workbench::drop(const Place& place, Drop where, bool copies) {
    const Drag dropped = drag.value();
    focus.give(Focus::tree);
    if (!dropped.cargo) {
        select(place);
        later([this, dropped] { files.addAsChild(dropped.nameOrPath); });
    } else if (dropped.from && dropped.documentId == files.documentId() && !copies) {
        restructure(
            [=, this](Definition& root, const Place&) { return move(root, *dropped.from, place, where, library); });
    } else {
        restructure(
            [=, this](Definition& root, const Place&) { return unload(root, place, where, *dropped.cargo, library); });
    }
}

} // namespace mote::editor
