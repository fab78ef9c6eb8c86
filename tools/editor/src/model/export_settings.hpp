#pragma once

#include "mote/detail/render.hpp"

namespace mote::editor {

/// What the user has chosen to export.
struct ExportSettings {
    tool::Picture::Kind kind = tool::Picture::Kind::still;
    Vec2 corner{-128, -128}; ///< The top left of the crop, in the effect's pixels.
    Vec2 extent{256, 256};
    float scale = 1;
    bool isClear = true; ///< A GIF is opaque anyway.
    Color background{0, 0, 0};
    float start = 0; ///< Seconds, as is the next. A picture is of the timeline's time instead.
    float duration = 1;
    float fps = 30;
    bool loops = true;            ///< An endless effect's last frame leads into its first.
    float columns = 0;            ///< Of a sheet; 0 makes it nearly square.
    bool isPremultiplied = false; ///< Of a clear sheet.

    [[nodiscard]] bool isAnimated() const noexcept { return kind != tool::Picture::Kind::still; }
    [[nodiscard]] bool canBeClear() const noexcept { return kind != tool::Picture::Kind::gif; }
    [[nodiscard]] tool::Picture::Size frameSize() const;
    [[nodiscard]] unsigned frameCount() const;
    [[nodiscard]] std::string extension() const;
};

/// Writes the file. `time` is the timeline's, and `offset` is how far the emitter has been moved. Throws `Error`.
tool::Rendering exportEffect(const Effect& effect, const ExportSettings& settings, const std::filesystem::path& file,
                             std::uint64_t seed, Vec3 offset, double time, const Library& library,
                             tool::Progress& progress);

} // namespace mote::editor
