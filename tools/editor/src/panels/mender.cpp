#include "panels/mender.hpp"

#include "mote/detail/files.hpp"
#include "widgets/widgets.hpp"
#include "window/gui_state.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace mote::editor {
namespace {

/// From 1; 0 if it is about another file, or about no line.
std::size_t lineOf(const Diagnostic& error, const Document& document) {
    return error.file == detail::toUtf8(document.source().file) ? error.line : 0;
}

/// Returns the line of one that was clicked.
std::optional<std::size_t> showErrors(Workbench& bench) {
    const Document& document = bench.document();
    std::optional<std::size_t> wanted;
    std::size_t index = 0;
    ImGui::BeginChild("errors", {0, scaled(84)});
    for (const Diagnostic& error : document.mending()->errors()) {
        const IdScope id{index++};
        const std::size_t line = lineOf(error, document);
        showWrapped(line > 0 ? "Line " + std::to_string(line) + ": " + error.message : error.text(), theme::error);
        landmark("error in line " + std::to_string(line));
        wanted = ImGui::IsItemClicked() && line > 0 ? line : wanted;
        if (!error.file.empty() && error.file != detail::toUtf8(document.source().file) &&
            bench.library.hasReaderFor(detail::toPath(error.file)) && button("Open that file")) {
            bench.later([&bench, file = error.file] { bench.files.open(file, true); });
        }
    }
    if (index == 0) {
        showWrapped("It loads now. Save it, and it opens.", theme::accent);
    }
    ImGui::EndChild();
    return wanted;
}

/// Beside the text box, with the faulty lines marked across it.
void drawLineNumbers(const Document& document, const Area& gutter, ImGuiWindow& box) {
    const float height = ImGui::GetFontSize();
    const auto count = static_cast<std::size_t>(std::ranges::count(document.mending()->text(), '\n')) + 1;
    ImGui::PushClipRect(gutter.position, gutter.end(), true);
    for (auto line = static_cast<std::size_t>(box.Scroll.y / height) + 1; line <= count; ++line) {
        const float y =
            gutter.position.y + ImGui::GetStyle().FramePadding.y + static_cast<float>(line - 1) * height - box.Scroll.y;
        if (y > gutter.end().y) {
            break;
        }
        const bool isFaulty = std::ranges::any_of(
            document.mending()->errors(), [&](const Diagnostic& error) { return lineOf(error, document) == line; });
        const Area number{{gutter.position.x, y}, {gutter.size.x, height}};
        drawText(std::to_string(line), number, isFaulty ? theme::error : theme::quiet, 1);
        landmark("line " + std::to_string(line), number);
        if (isFaulty) {
            box.DrawList->PushClipRect(box.InnerRect.Min, box.InnerRect.Max);
            box.DrawList->AddRectFilled({box.Pos.x, y}, {box.Pos.x + box.Size.x, y + height},
                                        faded(theme::error, 0.18f));
            box.DrawList->PopClipRect();
        }
    }
    ImGui::PopClipRect();
}

void editText(Document& document, std::optional<std::size_t> wantedLine) {
    ImGui::Dummy({scaled(36), std::max(ImGui::GetContentRegionAvail().y, 1.f)});
    const Area gutter = lastItemArea();
    ImGui::SameLine();
    std::string text = document.mending()->text();
    guiState().fonts.noteCharacters(text);
    if (ImGui::InputTextMultiline("##text", &text, {widthBeforeButtons(0), gutter.size.y},
                                  ImGuiInputTextFlags_AllowTabInput)) {
        // Escape ends typing by taking all of it back, which would lose the corrections.
        if (ImGui::IsItemActive()) {
            document.mend(std::move(text));
        }
    }
    landmark("text");
    const ImVector<ImGuiWindow*>& children = ImGui::GetCurrentWindow()->DC.ChildWindows;
    if (children.Size < 2) {
        return;
    }
    ImGuiWindow& box = *children.back();
    drawLineNumbers(document, gutter, box);
    // The first error is in sight from the start, once the box knows how long its text is.
    int& framesShown = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("frames"));
    if (framesShown < 2 && ++framesShown == 2 && !document.mending()->errors().empty()) {
        wantedLine = lineOf(document.mending()->errors().front(), document);
    }
    if (wantedLine) {
        ImGui::SetScrollY(&box,
                          std::max(0.f, static_cast<float>(*wantedLine) * ImGui::GetFontSize() - gutter.size.y / 2));
    }
}

} // namespace

void showMender(Workbench& bench, const FileActions::Action& leave) {
    Document& document = bench.document();
    const IdScope id{bench.files.documentId()};
    const bool isEditable =
        isEditableText(document.mending()->text()) && document.source().text.size() < limits::fileSize;
    showWrapped(document.title() + (isEditable ? " does not load. Correct it here, or in a text editor."
                                               : " does not load, and has bytes that cannot be edited here. Correct it "
                                                 "in a text editor, and it will open."));
    ImGui::BeginDisabled(!document.mending()->isEdited());
    if (button("Save the text", "Ctrl+S", document.mending()->errors().empty())) {
        bench.later([&bench] { bench.files.save(); });
    }
    ImGui::EndDisabled();
    if (leave) {
        ImGui::SameLine();
        if (button("Back to the effect")) {
            bench.later(leave);
        }
    }
    const std::optional<std::size_t> wantedLine = showErrors(bench);
    if (isEditable) {
        editText(document, wantedLine);
    }
}

} // namespace mote::editor
