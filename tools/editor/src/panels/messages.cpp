#include "panels/messages.hpp"

#include "widgets/widgets.hpp"

namespace mote::editor {
namespace {

ImU32 colorOf(const Diagnostic& diagnostic) {
    return diagnostic.severity == Diagnostic::Severity::error ? theme::error : theme::warning;
}

} // namespace

void Messages::addFileMessages(std::vector<Message>& messages, const FileActions::Action& mend) {
    Document& document = m_bench.document();
    if (document.hasConflict()) {
        messages.push_back({"Another program has changed the file, and there are unsaved changes here. Undo brings "
                            "them back after a reload.",
                            theme::warning,
                            {{"Reload", [&document] { document.reload(); }},
                             {"Keep mine", [&document] { document.ignoreConflict(); }}}});
    }
    if (document.mending() && mend) {
        messages.push_back({"The file no longer loads, so the version from before plays on: " +
                                document.source().diagnostics.front().message,
                            theme::error,
                            {{"Mend it", mend}}});
    }
    if (!m_bench.files.copyingProblem().empty()) {
        messages.push_back({m_bench.files.copyingProblem(), theme::warning});
    }
    for (std::size_t index = 0; index < document.notes().size(); ++index) {
        const auto dismiss = [&notes = document.notes(), index] {
            notes.erase(notes.begin() + static_cast<std::ptrdiff_t>(index));
        };
        messages.push_back({document.notes()[index].text(), theme::warning, {{"Dismiss", dismiss}}});
    }
}

void Messages::addDraftMessages(std::vector<Message>& messages) {
    constexpr std::size_t mostCures = 8;
    constexpr double rest = 0.25; // Seconds without an edit, so that seeking them slows no drag.
    Document& document = m_bench.document();
    if (const std::pair version{m_bench.files.documentId(), document.revision()};
        std::exchange(m_version, version) != version) {
        m_cures.clear();
        m_sinceEdit = {};
    }
    const Diagnostics& diagnostics = document.problems().empty() ? document.warnings() : document.problems();
    if (m_cures.size() < std::min(diagnostics.size(), mostCures) &&
        (!document.isTouched() || m_sinceEdit.seconds() > rest)) {
        m_cures.push_back(findCure(document.draft(), diagnostics[m_cures.size()]));
    }
    for (std::size_t index = 0; index < diagnostics.size(); ++index) {
        const Diagnostic& diagnostic = diagnostics[index];
        Message& message =
            messages.emplace_back(Message{diagnostic.path + ": " + diagnostic.message, colorOf(diagnostic)});
        message.place = placeOf(document.draft(), diagnostic.pointer);
        if (index < m_cures.size() && m_cures[index]) {
            const auto apply = [this, index](Definition& root, const Place& selection) {
                root = m_cures[index]->cured;
                return selection;
            };
            message.buttons.push_back({m_cures[index]->label, [&document, apply] { document.restructure(apply); }});
        }
    }
}

void Messages::addPreviewMessages(std::vector<Message>& messages) {
    if (m_preview.isLimited()) {
        messages.push_back({"The effect needs room for " + briefCount(particlesNeededBy(*m_preview.effect())) +
                                " particles. It is played with fewer, in case that is a slip.",
                            theme::warning,
                            {{"Play them all", [this] { m_preview.makeRoomForAll(); }}}});
    }
    if (m_canvas.scene().shareDrawn() < 1) {
        // It comes and goes with the load. At the top, it moves no other message's buttons.
        messages.insert(messages.begin(), {"Only some of the particles are drawn, so that the window stays quick.",
                                           theme::quiet,
                                           {{"Draw them all", [this] { m_canvas.drawAll(); }}}});
    }
    for (const Diagnostics* diagnostics : {&m_preview.diagnostics(), &m_canvas.scene().warnings()}) {
        for (const Diagnostic& diagnostic : *diagnostics) {
            messages.push_back({diagnostic.text(), colorOf(diagnostic)});
        }
    }
}

void Messages::showMessage(const Message& message) {
    showWrapped(message.text, message.color);
    landmark(message.text);
    if (message.place) {
        tooltip("Click to go there");
        if (ImGui::IsItemClicked()) {
            m_bench.select(*message.place);
        }
    }
    for (const Button& each : message.buttons) {
        if (&each != message.buttons.data()) {
            besideIfRoom(buttonWidth(each.label));
        }
        if (button(each.label, {}, false, std::min(buttonWidth(each.label), widthBeforeButtons(0)))) {
            m_bench.later(each.action);
        }
    }
}

Area Messages::show(Area room, const FileActions::Action& mend) {
    std::vector<Message> messages;
    addFileMessages(messages, mend);
    addDraftMessages(messages);
    addPreviewMessages(messages);
    if (!messages.empty()) {
        const auto contents = [&] {
            for (std::size_t index = 0; index < messages.size(); ++index) {
                const IdScope id{index};
                showMessage(messages[index]);
            }
            m_height =
                std::ceil(ImGui::GetCursorPosY() + ImGui::GetStyle().WindowPadding.y - ImGui::GetStyle().ItemSpacing.y);
        };
        // The height is a frame behind. A scrollbar for that frame would wrap the text anew, and shake the buttons.
        const float mostHeight = std::max(1.f, std::floor(0.45f * room.size.y));
        panel("messages", room.cutBottom(std::clamp(m_height, 1.f, mostHeight)), contents,
              m_height > mostHeight ? ImGuiWindowFlags_None : unscrolled);
    }
    return room;
}

} // namespace mote::editor
