#include "atlas.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/refusal.hpp"
#include "mote/detail/spelling.hpp"
#include "sprite_set.hpp"
#include "json/json_text.hpp"

namespace mote::detail {
namespace {

std::size_t pixelsAt(const Config& place, std::optional<float> fallback = {}) {
    const float value = place.number(fallback);
    if (value < 0) {
        place.fail("must not be negative");
    }
    return static_cast<std::size_t>(value);
}

} // namespace

std::unique_ptr<Atlas> Atlas::recognize(const Library& library, const std::filesystem::path& file) {
    try {
        const std::string text = library.readFile(file, limits::fileSize);
        return lowerCase(text).find(R"("frames")") != std::string::npos ? std::make_unique<Atlas>(file, parseJson(text))
                                                                        : nullptr;
    } catch (const Error&) {
        return nullptr;
    }
}

std::unique_ptr<Atlas> Atlas::open(const SourceFile& source, const std::filesystem::path& file) {
    try {
        return std::make_unique<Atlas>(file, parseJson(source.readFile(file)));
    } catch (const Error& error) {
        Diagnostic problem = error.diagnostics().front();
        problem.file = toUtf8(file);
        throw Error{problem};
    }
}

Atlas::Atlas(std::filesystem::path file, JsonIn json) : m_file(std::move(file)), m_json(std::move(json)) {
    const Config frames = Config{m_json}["frames"];
    if (frames.isList()) {
        for (const Config& frame : frames.elements(limits::fileSize)) {
            m_frames.emplace(lowerCase(frame["filename"].text()), frame);
        }
    } else {
        for (const auto& [name, frame] : frames.members()) {
            m_frames.emplace(lowerCase(name), frame);
        }
    }
}

const Config* Atlas::find(std::string_view name) const {
    const auto found = m_frames.find(lowerCase(name));
    return found != m_frames.end() ? &found->second : nullptr;
}

Image Atlas::cut(const SourceFile& source, const Config& frame) {
    if (!m_page) {
        static_cast<void>(source.readFile(m_file)); // Only now is it one of the effect's files.
        const Config meta = Config{m_json}["meta"];
        try {
            m_page = source.loadImage(pathFrom(folderOf(m_file), meta["image"].text()));
        } catch (const Refusal&) {
            throw;
        } catch (const Error& error) {
            throw Error{std::string{"its image: "} + error.what()};
        }
        if (const float scale = meta["scale"].number(1); scale != 1) {
            source.warnings.push_back({.message = "ignoring the scale of " + spell(scale), .file = toUtf8(m_file)});
        }
    }
    const Config area = frame["frame"];
    const std::size_t left = pixelsAt(area["x"]);
    const std::size_t top = pixelsAt(area["y"]);
    const std::size_t width = pixelsAt(area["w"]);
    const std::size_t height = pixelsAt(area["h"]);
    const bool isTurned = frame["rotated"].flag(); // A quarter turn clockwise, in the atlas.
    if (width * height == 0 || left + (isTurned ? height : width) > m_page->width ||
        top + (isTurned ? width : height) > m_page->height) {
        area.fail("must lie inside the image, and not be empty");
    }

    const bool isTrimmed = frame["trimmed"].flag(true);
    const std::size_t marginX = isTrimmed ? pixelsAt(frame["spriteSourceSize"]["x"], 0) : 0;
    const std::size_t marginY = isTrimmed ? pixelsAt(frame["spriteSourceSize"]["y"], 0) : 0;
    Image whole = clearImage(std::max(marginX + width, pixelsAt(frame["sourceSize"]["w"], 0)),
                             std::max(marginY + height, pixelsAt(frame["sourceSize"]["h"], 0)));
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const std::size_t from =
                isTurned ? (top + x) * m_page->width + left + height - 1 - y : (top + y) * m_page->width + left + x;
            std::copy_n(&m_page->pixels[4 * from], 4, &whole.pixels[4 * ((marginY + y) * whole.width + marginX + x)]);
        }
    }
    return whole;
}

} // namespace mote::detail
