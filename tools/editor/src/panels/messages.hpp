#pragma once

#include "canvas/canvas.hpp"
#include "model/cures.hpp"
#include "model/stopwatch.hpp"

namespace mote::editor {

/// Errors, warnings and notices, each with the button that deals with it, in a list that grows up to a limit.
class Messages {
public:
    Messages(Workbench& bench, Preview& preview, Canvas& canvas)
        : m_bench(bench), m_preview(preview), m_canvas(canvas) {}

    /// In a panel of its own at the bottom of `room`, if there is anything. Returns what is left of the room.
    /// `mend` shows the file's text.
    Area show(Area room, const FileActions::Action& mend);

private:
    struct Button {
        std::string label;
        FileActions::Action action;
    };
    struct Message {
        std::string text;
        ImU32 color;
        std::vector<Button> buttons{};
        std::optional<Place> place{}; ///< To which a click leads.
    };

    void addFileMessages(std::vector<Message>& messages, const FileActions::Action& mend);
    void addDraftMessages(std::vector<Message>& messages);
    void addPreviewMessages(std::vector<Message>& messages);
    void showMessage(const Message& message);

    Workbench& m_bench;
    Preview& m_preview;
    Canvas& m_canvas;
    float m_height = 0;

    std::pair<std::size_t, std::uint64_t> m_version; ///< The document and its revision that the cures are for.
    Stopwatch m_sinceEdit;
    std::vector<std::optional<Cure>> m_cures; ///< For the first diagnostics. One more is sought in each frame.
};

} // namespace mote::editor
