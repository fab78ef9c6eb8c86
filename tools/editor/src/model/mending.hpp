#pragma once

#include "model/source.hpp"

namespace mote::editor {

/// The text of a file that does not load, while it is being corrected. The library outlives it.
class Mending {
public:
    Mending(const Library& library, const Source& source);

    /// Its lines end in line feeds alone.
    [[nodiscard]] const std::string& text() const noexcept { return m_text; }
    /// Tries to load it.
    void setText(std::string text);
    [[nodiscard]] bool isEdited() const noexcept { return m_text != m_original; }
    /// Empty once the text loads.
    [[nodiscard]] const Diagnostics& errors() const noexcept { return m_errors; }
    /// With the line ends that the file had.
    [[nodiscard]] std::string bytes() const;

private:
    const Library* m_library;
    std::filesystem::path m_file;
    ImportOptions m_options;
    bool m_hasCarriageReturns;
    std::string m_original;
    std::string m_text;
    Diagnostics m_errors;
};

} // namespace mote::editor
