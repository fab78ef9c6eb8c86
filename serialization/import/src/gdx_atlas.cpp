// A libGDX atlas is pages with an empty line between them. A page is its image's name, `key: value` lines, and its
// regions, each of which is a name and more such lines.

#include "atlas.hpp"
#include "mote/detail/refusal.hpp"
#include "mote/detail/spelling.hpp"
#include "text_lines.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

constexpr std::size_t mostAtlasNames = 65536; ///< Of pages and regions together.

/// A region as the file has it. Its offsets are from the bottom left.
struct AtlasRegion {
    std::string_view name;
    Atlas::Frame frame;
    std::size_t offsetY = 0;
    std::optional<std::size_t> index{}; ///< The number that ended its file's name.
};

/// A line with a colon.
class AtlasEntry {
public:
    AtlasEntry(const TextLine& line, std::size_t colon)
        : m_line(line), m_key(trimmed(line.text.substr(0, colon))), m_value(trimmed(line.text.substr(colon + 1))) {}

    /// Like libGDX, it passes over a key that it does not know.
    void applyTo(AtlasRegion& region) const {
        Atlas::Frame& frame = region.frame;
        read("xy", {&frame.left, &frame.top});
        read("size", {&frame.width, &frame.height});
        read("bounds", {&frame.left, &frame.top, &frame.width, &frame.height});
        read("offset", {&frame.marginLeft, &region.offsetY});
        read("orig", {&frame.wholeWidth, &frame.wholeHeight});
        read("offsets", {&frame.marginLeft, &region.offsetY, &frame.wholeWidth, &frame.wholeHeight});
        if (equalsIgnoringCase(m_key, "index") && !m_value.starts_with('-')) {
            read("index", {&region.index.emplace()});
        } else if (equalsIgnoringCase(m_key, "rotate")) {
            frame.turn = turn();
        }
    }

private:
    [[noreturn]] void fail(const std::string& wanted) const {
        throw Error{"line " + std::to_string(m_line.number) + ": " + std::string{m_key} + " must be " + wanted +
                    ", not " + quote(m_value)};
    }

    void read(std::string_view key, std::initializer_list<std::size_t*> targets) const {
        if (!equalsIgnoringCase(m_key, key)) {
            return;
        }
        std::string_view rest = m_value;
        for (std::size_t* target : targets) {
            const std::size_t length = std::min(rest.find(','), rest.size());
            const float number = readNumber(rest.substr(0, length)).value_or(-1);
            if (number < 0 || number > limits::magnitude || number != std::floor(number)) {
                fail(targets.size() > 1 ? std::to_string(targets.size()) + " whole numbers from 0, with commas between"
                                        : "a whole number");
            }
            *target = static_cast<std::size_t>(number);
            rest.remove_prefix(std::min(length + 1, rest.size()));
        }
    }

    [[nodiscard]] Atlas::Turn turn() const {
        if (equalsIgnoringCase(m_value, "true") || m_value == "90") {
            return Atlas::Turn::anticlockwise;
        }
        if (!equalsIgnoringCase(m_value, "false") && m_value != "0") {
            fail("true, false, 0 or 90");
        }
        return Atlas::Turn::none;
    }

    TextLine m_line;
    std::string_view m_key;
    std::string_view m_value;
};

/// Adds the pages to the atlas.
std::vector<AtlasRegion> readRegions(std::string_view text, Atlas& atlas) {
    std::vector<AtlasRegion> regions;
    bool isInPage = false;
    bool isInRegion = false;
    std::size_t lastNumber = 0;
    TextLines lines{text};
    while (const std::optional<TextLine> line = lines.next()) {
        if (std::exchange(lastNumber, line->number) + 1 != line->number) {
            isInPage = isInRegion = false;
        }
        if (const std::size_t colon = line->text.find(':'); colon != std::string_view::npos) {
            try {
                if (isInRegion && regions.back().frame.problem.empty()) {
                    AtlasEntry{*line, colon}.applyTo(regions.back());
                }
            } catch (const Error& error) {
                regions.back().frame.problem = error.what();
            }
        } else if (atlas.pages.size() + regions.size() == mostAtlasNames) {
            throw Refusal{"has more than " + std::to_string(mostAtlasNames) + " pages and regions"};
        } else if (std::exchange(isInPage, true)) {
            regions.push_back({line->text, {.page = atlas.pages.size() - 1}});
            isInRegion = true;
        } else {
            atlas.pages.emplace_back(line->text);
        }
    }
    return regions;
}

} // namespace

Atlas readGdxAtlas(std::string_view text, const std::filesystem::path& file) {
    Atlas atlas{file};
    std::vector<AtlasRegion> regions = readRegions(text, atlas);
    if (std::ranges::none_of(regions, [](const AtlasRegion& region) {
            return region.frame.width > 0 || !region.frame.problem.empty();
        })) {
        throw Error{
            "is not a libGDX atlas, or is cut off: it has no region with a size, and an empty line starts a page"};
    }
    // Of several with one name, libGDX takes that with the lowest index, and then the first in the text.
    std::ranges::sort(regions, {}, [](const AtlasRegion& region) {
        return std::pair{region.index.value_or(SIZE_MAX), region.name.data()};
    });
    for (AtlasRegion& region : regions) {
        Atlas::Frame& frame = region.frame;
        frame.marginTop = frame.wholeHeight - std::min(frame.wholeHeight, frame.height + region.offsetY);
        atlas.add(std::string{region.name}, frame);
    }
    // The packer takes the index off a file's name, which the effect still has.
    for (const AtlasRegion& region : regions) {
        if (region.index) {
            atlas.add(std::string{region.name} + '_' + std::to_string(*region.index), region.frame);
        }
    }
    return atlas;
}

} // namespace mote::detail
