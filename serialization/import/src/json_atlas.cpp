#include "atlas.hpp"
#include "config.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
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

Atlas::Frame readFrame(const Config& frame) {
    try {
        const Config area = frame["frame"];
        const bool isTrimmed = frame["trimmed"].flag(true);
        return {.left = pixelsAt(area["x"]),
                .top = pixelsAt(area["y"]),
                .width = pixelsAt(area["w"]),
                .height = pixelsAt(area["h"]),
                .turn = frame["rotated"].flag() ? Atlas::Turn::clockwise : Atlas::Turn::none,
                .marginLeft = isTrimmed ? pixelsAt(frame["spriteSourceSize"]["x"], 0) : 0,
                .marginTop = isTrimmed ? pixelsAt(frame["spriteSourceSize"]["y"], 0) : 0,
                .wholeWidth = pixelsAt(frame["sourceSize"]["w"], 0),
                .wholeHeight = pixelsAt(frame["sourceSize"]["h"], 0)};
    } catch (const Error& error) {
        return {.problem = error.diagnostics().front().message};
    }
}

} // namespace

Atlas readJsonAtlas(std::string_view text, const std::filesystem::path& file) {
    Diagnostics repeats;
    const JsonIn json = parseJson(text, &repeats);
    const Config root{json};
    Atlas atlas{file};
    if (const Config frames = root["frames"]; frames.isList()) {
        for (const Config& frame : frames.elements(limits::fileSize)) {
            atlas.add(frame["filename"].text(), readFrame(frame));
        }
    } else {
        for (const auto& [name, frame] : frames.members()) {
            atlas.add(name, readFrame(frame));
        }
    }
    atlas.pages = {root["meta"]["image"].text()};
    if (const float scale = root["meta"]["scale"].number(1); scale != 1) {
        atlas.warnings.push_back({.message = "ignoring the scale of " + spell(scale), .file = toUtf8(file)});
    }
    return atlas;
}

} // namespace mote::detail
