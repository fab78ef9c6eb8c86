#pragma once

#include "mote/library.hpp"

#include <map>

namespace mote::detail {

/// Named images that are packed into the pages of an atlas.
class Atlas {
public:
    /// How a frame was turned to pack it.
    enum class Turn : std::uint8_t { none, clockwise, anticlockwise };

    /// Pixels, from the top left.
    struct Frame {
        std::size_t page = 0;
        std::size_t left = 0, top = 0;
        std::size_t width = 0, height = 0; ///< Once trimmed, and before it was turned.
        Turn turn = Turn::none;
        std::size_t marginLeft = 0, marginTop = 0;   ///< What was trimmed off.
        std::size_t wholeWidth = 0, wholeHeight = 0; ///< Before it was trimmed; 0 if nothing was.
        std::string problem{};                       ///< Why it cannot be used, which leaves the others usable.
    };

    explicit Atlas(std::filesystem::path file) : m_file(std::move(file)) {}

    /// The first of a name stays.
    void add(const std::string& name, Frame frame);
    [[nodiscard]] bool has(const std::string& name) const { return find(name) != nullptr; }
    /// The frame as it was before it was trimmed and turned. Throws `Error`.
    [[nodiscard]] Image cut(const SourceFile& source, const std::string& name);

    std::vector<std::string> pages; ///< The names of their image files.
    Diagnostics warnings;           ///< For an effect that uses the atlas.

private:
    /// By the name itself, in any letter case, or else by what follows a folder in a frame's name.
    [[nodiscard]] const Frame* find(const std::string& name) const;
    [[nodiscard]] std::shared_ptr<const Image> loadPage(const SourceFile& source, std::size_t page);

    std::filesystem::path m_file;
    std::map<std::string, Frame> m_frames;
    std::map<std::string, std::string> m_byLowerCase;
    std::map<std::string, Frame> m_byLastPart; ///< In lower case.
    bool m_isUsed = false;
};

/// The JSON that TexturePacker and its like write for PixiJS, with its frames in an object or in a list.
/// Throws `Error`.
[[nodiscard]] Atlas readJsonAtlas(std::string_view text, const std::filesystem::path& file);
/// libGDX's text, in its old layout or its new one. Throws `Error`.
[[nodiscard]] Atlas readGdxAtlas(std::string_view text, const std::filesystem::path& file);

} // namespace mote::detail
