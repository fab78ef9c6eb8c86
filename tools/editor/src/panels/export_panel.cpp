#include "panels/export_panel.hpp"

#include "mote/detail/files.hpp"
#include "widgets/numbers.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

using PictureKind = tool::Picture::Kind;

void settingRow(const char* label, std::string_view help, FunctionRef<void()> widget) {
    const IdScope id{label};
    ImGui::Dummy({std::floor(0.36f * ImGui::GetWindowWidth()), ImGui::GetFrameHeight()});
    drawText(label, lastItemArea());
    tooltip(help);
    ImGui::SameLine();
    landmark(label, {ImGui::GetCursorScreenPos(), {widthBeforeButtons(0), ImGui::GetFrameHeight()}});
    ImGui::PushItemWidth(widthBeforeButtons(0));
    widget();
    ImGui::PopItemWidth();
}

/// What is typed is held to the range too, since no effect checks these.
void numberRow(const char* label, float& number, const FieldInfo& info) {
    settingRow(label, info.help, [&] {
        dragNumber(number, info);
        number = number >= info.min ? std::min(number, info.max) : info.min;
    });
}

void pointRow(const char* label, Vec2& point, const FieldInfo& info) {
    settingRow(label, info.help, [&] {
        std::array numbers{point.x, point.y};
        dragNumbers(numbers, info);
        const auto held = [&](float number) {
            return std::round(number >= info.min ? std::min(number, info.max) : info.min);
        };
        point = {held(numbers[0]), held(numbers[1])};
    });
}

} // namespace

std::array<float, 6> ExportPanel::cropAndTime() const {
    return {m_settings.corner.x, m_settings.corner.y, m_settings.extent.x,
            m_settings.extent.y, m_settings.start,    m_settings.duration};
}

void ExportPanel::fit() {
    const auto [least, greatest] = m_preview.survey().corners();
    if (std::isfinite(least.x + least.y + greatest.x + greatest.y)) {
        constexpr float margin = 8;
        m_settings.corner = {std::floor(least.x - margin), std::floor(least.y - margin)};
        m_settings.extent = Vec2{std::ceil(greatest.x + margin), std::ceil(greatest.y + margin)} - m_settings.corner;
    }
    m_settings.start = m_preview.isEndless() ? 2 : 0;
    m_settings.duration = m_preview.isEndless() ? 2 : static_cast<float>(std::ceil(m_preview.length() * 10) / 10);
    m_fitted = cropAndTime();
}

void ExportPanel::open() {
    m_isOpen = true;
    m_outcome.clear();
    Document& document = m_bench.document();
    if (document.solo()) { // The canvas is to show what will be exported.
        document.setSolo(std::nullopt);
        m_preview.show(document.effect().value());
    }
    const bool isAnother = std::exchange(m_documentId, m_bench.files.documentId()) != m_bench.files.documentId();
    if (isAnother || cropAndTime() == m_fitted) {
        fit();
    }
    m_settings.background = isAnother ? m_bench.files.preferences().background : m_settings.background;
}

void ExportPanel::showKinds() {
    for (const auto& [label, kind] : {std::pair{"Picture", PictureKind::still},
                                      {"GIF", PictureKind::gif},
                                      {"WebP", PictureKind::webp},
                                      {"Sheet", PictureKind::sheet}}) {
        if (kind != PictureKind::still) {
            besideIfRoom(buttonWidth(label));
        }
        m_settings.kind = button(label, {}, m_settings.kind == kind) ? kind : m_settings.kind;
    }
}

void ExportPanel::showFrame() {
    pointRow("Top left", m_settings.corner,
             {.min = -1e6f, .max = 1e6f, .unit = "px", .help = "Of the crop. Its guide can be dragged."});
    pointRow("Size", m_settings.extent,
             {.min = 1, .max = 1e5f, .unit = "px", .help = "Of the crop, in the effect's pixels."});
    settingRow("Crop and time", {}, [this] {
        if (button("Fit to the effect")) {
            fit();
        }
    });
    numberRow("Scale", m_settings.scale,
              {.min = 0.01f, .max = 64, .help = "The picture's pixels for each of the effect's."});
    if (m_settings.canBeClear()) {
        settingRow("Transparent", {}, [this] { ImGui::Checkbox("##clear", &m_settings.isClear); });
    }
    if (!m_settings.canBeClear() || !m_settings.isClear) {
        settingRow("Background", {}, [this] {
            Numbers color = m_settings.background;
            editColor(color, false);
            m_settings.background = color.as<Color>();
        });
    }
}

void ExportPanel::showTiming() {
    if (!m_settings.isAnimated()) {
        showHint("It is of the timeline's moment, " + brief(std::round(m_preview.time() * 100) / 100) +
                 " s. Scrub to choose another.");
        return;
    }
    numberRow("Start", m_settings.start, {.min = 0, .max = 600, .help = "Seconds."});
    numberRow("Duration", m_settings.duration,
              {.min = 0.02f, .max = tool::Picture::longestDuration, .help = "Seconds."});
    numberRow(
        "Frame rate", m_settings.fps,
        {.min = 1, .max = m_settings.kind == PictureKind::gif ? 50.f : 60.f, .unit = "px", .help = "Frames a second."});
    settingRow("Seamless loop", "An endless effect's last frame leads into its first.",
               [this] { ImGui::Checkbox("##loops", &m_settings.loops); });
    if (m_settings.kind == PictureKind::sheet) {
        numberRow("Columns", m_settings.columns,
                  {.min = 0, .max = 256, .unit = "px", .help = "0 makes the sheet nearly square."});
        m_settings.columns = std::round(m_settings.columns);
        settingRow("Premultiplied", "With premultiplied alpha, added light is exact.",
                   [this] { ImGui::Checkbox("##premultiplied", &m_settings.isPremultiplied); });
    }
}

void ExportPanel::show() {
    showHeading("Export");
    showKinds();
    showFrame();
    showTiming();
    const auto [width, height] = m_settings.frameSize();
    showHint((m_settings.isAnimated() ? std::to_string(m_settings.frameCount()) + " frames of " : "") +
             std::to_string(width) + " x " + std::to_string(height) + " pixels");
    ImGui::BeginDisabled(!m_bench.document().problems().empty());
    if (button("Export...", "Choose the file, and write it", true)) {
        m_preview.isPlaying &= m_settings.isAnimated();
        const Document& document = m_bench.document();
        m_bench.files.askForNewFile("Export", document.draft().name, m_settings.extension(),
                                    [this](const std::filesystem::path& file) { m_file = file; });
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    m_isOpen = !button("Close");
    if (!m_outcome.empty()) {
        showWrapped(m_outcome);
        landmark(m_outcome);
    }
}

void ExportPanel::write(tool::Progress& progress) {
    const std::filesystem::path file = std::exchange(m_file, std::nullopt).value();
    m_outcome.clear();
    try {
        const auto [frames, origin, scale] =
            exportEffect(Effect{m_bench.document().draft()}, m_settings, file, m_preview.seed(), m_preview.offset(),
                         m_preview.time(), m_bench.library, progress);
        m_outcome = "Wrote " + detail::toUtf8(file.filename()) + '.';
        if (m_settings.kind == PictureKind::sheet) {
            m_outcome += " It has " + std::to_string(frames.columns) + " columns and " + std::to_string(frames.rows()) +
                         " rows. The effect's origin is at " + brief(origin.x) + ", " + brief(origin.y) +
                         " in each frame.";
        }
    } catch (const Error& error) {
        m_bench.files.tell(std::string{"Nothing was exported: "} + error.what());
    }
}

} // namespace mote::editor
