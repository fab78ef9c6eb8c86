#include "ui/messages.hpp"

namespace mote::editor {
namespace {

void showDiagnostic(const Diagnostic& diagnostic) {
    showWrapped(diagnostic.text(), diagnostic.severity == Diagnostic::Severity::error ? errorColor : warningColor);
}

void showConflict(Document& document) {
    showWrapped("Another program has changed the file, and there are unsaved changes here.", warningColor);
    if (ImGui::Button("Reload")) {
        document.reload();
    }
    tooltip("Undo brings your version back.");
    ImGui::SameLine();
    if (ImGui::Button("Keep mine")) {
        document.ignoreConflict();
    }
}

void showSource(const Document& document) {
    const Source& source = document.source();
    if (!source.effect && !source.file.empty()) {
        showWrapped(document.effect() ? "The file no longer loads. The version from before plays on."
                                      : "The file does not load. Mend it in a text editor, and it will open here.",
                    ImGui::GetStyleColorVec4(ImGuiCol_Text));
    }
    for (const Diagnostic& diagnostic : source.diagnostics) {
        showDiagnostic(diagnostic);
        if (const std::string line = source.effect ? "" : source.lineOf(diagnostic); !line.empty()) {
            showHint("    " + line);
        }
    }
}

void showAll(Document& document, const Diagnostics& others) {
    if (document.hasConflict()) {
        showConflict(document);
    }
    showSource(document);
    for (const Diagnostic& problem : document.problems()) {
        showDiagnostic(problem);
        tooltip("Click to go there. The last valid version plays on.");
        if (ImGui::IsItemClicked()) {
            document.select(placeOf(document.draft(), problem.pointer));
        }
    }
    for (const Diagnostic& other : others) {
        showDiagnostic(other);
    }
}

} // namespace

void Messages::show(const Area& area, Document& document, const Diagnostics& others) {
    m_height = 0;
    if (document.hasConflict() || !document.source().diagnostics.empty() || !document.problems().empty() ||
        !others.empty()) {
        panel("messages", area, [&] {
            showAll(document, others);
            m_height = ImGui::GetCursorPosY() + ImGui::GetStyle().WindowPadding.y;
        });
    }
}

} // namespace mote::editor
