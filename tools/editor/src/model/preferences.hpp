#pragma once

#include "mote/fields.hpp"
#include "mote/library.hpp"

#include <filesystem>

namespace mote::editor {

/// Where the editor keeps its own files for this user. It need not exist yet.
[[nodiscard]] std::filesystem::path userFolder();

/// What the editor remembers from one start to the next. Lengths are pixels at a scale of 1.
struct Preferences {
    static constexpr float leastScale = 0.6f;
    static constexpr float greatestScale = 3;

    Vec2 windowSize{1280, 800};
    float scale = 1; ///< Multiplies the display's own.
    float leftWidth = 280;
    float rightWidth = 350;
    float timelineHeight = 170;
    float browserHeight = 300;
    Color background = Color::bytes(12, 14, 22);
    std::string backdrop{};            ///< An image file.
    std::vector<std::string> recent{}; ///< Files, the latest first.

    /// A file that is missing or damaged gives the defaults.
    [[nodiscard]] static Preferences load(const std::filesystem::path& folder, const Library& library);
    /// A failure is passed over, since nothing of an effect is lost.
    void save(const std::filesystem::path& folder, const Library& library);

    void noteRecent(const std::filesystem::path& file);
    void describe(Fields& f);

    friend bool operator==(const Preferences&, const Preferences&) = default;
};

} // namespace mote::editor
