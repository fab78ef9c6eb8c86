#pragma once

#include "model/document.hpp"

#include <functional>
#include <memory>

namespace mote::editor {

/// The open document, and the commands that could lose work, each of which asks first.
class FileActions {
public:
    using Action = std::function<void()>;

    struct Question {
        struct Answer {
            std::string label;
            Action action{};
        };

        std::string text;
        std::vector<Answer> answers; ///< The last does nothing.
    };

    /// Starts on a preset, a file, or, with an empty name, a new effect. Throws `Error` if there is no such one.
    FileActions(const Library& library, const std::string& nameOrPath, const ImportOptions& options);

    /// The reference lasts until the next command or answer.
    [[nodiscard]] Document& document() noexcept { return *m_document; }
    /// Goes up with each document.
    [[nodiscard]] std::size_t openings() const noexcept { return m_openings; }
    /// The document's folder, or else the current one.
    [[nodiscard]] std::filesystem::path folder() const;
    [[nodiscard]] bool hasQuit() const noexcept { return m_hasQuit; }

    /// As the constructor does.
    void open(const std::string& nameOrPath);
    /// A file stays in its own file, and a preset is copied.
    void addAsChild(const std::string& nameOrPath);
    void save(const Action& then = {});
    void saveAs(const Action& then = {});
    void quit();

    [[nodiscard]] const std::optional<Question>& question() const noexcept { return m_question; }
    void answer(std::size_t index);

    /// Whether `saveAs` waits for a file.
    [[nodiscard]] bool wantsFile() const noexcept { return m_afterSaving.has_value(); }
    /// Adds ".mote" if need be. No file cancels.
    void giveFile(std::optional<std::filesystem::path> file);

private:
    void onceSaved(const Action& then);
    void saveInPlace(const Action& then);
    void write(const std::filesystem::path& file, const Action& then);
    [[nodiscard]] Source sourceOf(const std::string& nameOrPath) const;
    void tell(std::string text);

    const Library& m_library;
    ImportOptions m_options;
    std::unique_ptr<Document> m_document;
    std::size_t m_openings = 1;
    bool m_hasQuit = false;
    std::optional<Question> m_question;
    std::optional<Action> m_afterSaving;
};

} // namespace mote::editor
