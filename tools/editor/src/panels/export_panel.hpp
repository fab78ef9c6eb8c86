#pragma once

#include "model/export_settings.hpp"
#include "model/preview.hpp"
#include "widgets/workbench.hpp"

namespace mote::editor {

/// Takes the inspector's place while the user sets up a picture, an animation or a sheet.
class ExportPanel {
public:
    ExportPanel(Workbench& bench, Preview& preview) : m_bench(bench), m_preview(preview) {}

    /// It fits the crop and the time to the effect, unless the user has set them for this document.
    void open();
    void close() noexcept { m_isOpen = false; }
    /// Null while it is closed.
    [[nodiscard]] ExportSettings* settings() noexcept { return m_isOpen ? &m_settings : nullptr; }
    void show();

    /// Whether the user has chosen a file, which `write` is yet to write.
    [[nodiscard]] bool hasJob() const noexcept { return m_file.has_value(); }
    /// Takes as long as it takes, so call it between frames. An `Error` is told to the user.
    void write(tool::Progress& progress);

private:
    void fit();
    [[nodiscard]] std::array<float, 6> cropAndTime() const;
    void showKinds();
    void showFrame();
    void showTiming();

    Workbench& m_bench;
    Preview& m_preview;
    ExportSettings m_settings;
    bool m_isOpen = false;
    std::size_t m_documentId = 0;
    std::array<float, 6> m_fitted{};
    std::optional<std::filesystem::path> m_file;
    std::string m_outcome;
};

} // namespace mote::editor
