#include "gdx_file.hpp"

#include "mote/detail/names.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/limits.hpp"
#include "properties.hpp"
#include "text_lines.hpp"

#include <map>
#include <span>

namespace mote::detail::gdx {
namespace {

/// Those that are not empty.
std::vector<TextLine> linesOf(std::string_view text) {
    std::vector<TextLine> all;
    TextLines lines{text};
    while (const std::optional<TextLine> line = lines.next()) {
        all.push_back(*line);
    }
    return all;
}

/// In lower case; empty for a line that is no `- Title -`.
std::string titleOf(const TextLine& line) {
    const std::string_view text = line.text;
    return text.size() > 2 && text.starts_with('-') && text.ends_with('-')
               ? lowerCase(trimmed(text.substr(1, text.size() - 2)))
               : "";
}

/// One emitter's sections.
class Sections {
public:
    /// `lines` start at the first title.
    Sections(std::span<const TextLine> lines, std::string name)
        : m_name(std::move(name)), m_lastLine(lines.back().number) {
        Properties* section = nullptr;
        for (const TextLine& line : lines) {
            const std::string title = titleOf(line);
            const std::size_t colon = line.text.find(':');
            if (imagesLine > 0) {
                require(line.number == imagesLine + images.size() + 1 && !line.text.starts_with("- "), line.number,
                        "is followed by " + quote(line.text) +
                            R"(: the file is cut off, or the next emitter lacks its "- Delay -")");
                images.emplace_back(line.text);
            } else if (title == "image path" || title == "image paths") {
                imagesLine = line.number;
            } else if (!title.empty()) {
                const auto [entry, isNew] = m_sections.try_emplace(title, line.number, std::string{line.text} + ' ');
                require(isNew, line.number, "has " + quote(line.text) + " twice");
                section = &entry->second;
            } else {
                require(colon != std::string_view::npos, line.number,
                        "is cut off, or has a line that is no `key: value`: " + quote(line.text));
                section->add(trimmed(line.text.substr(0, colon)), trimmed(line.text.substr(colon + 1)), line.number);
            }
        }
        require(imagesLine > 0, m_lastLine, R"(is cut off: it has no "- Image Paths -")");
    }

    [[nodiscard]] bool has(const std::string& title) const { return m_sections.contains(lowerCase(title)); }

    [[nodiscard]] Properties& operator[](const std::string& title) {
        require(has(title), m_lastLine, "has no " + quote("- " + title + " -"));
        return m_sections.at(lowerCase(title));
    }

    void warnOfUnused(Diagnostics& warnings) const {
        for (const auto& [title, section] : m_sections) {
            section.warnOfUnused(warnings);
        }
    }

    std::vector<std::string> images;
    std::size_t imagesLine = 0;

private:
    void require(bool holds, std::size_t line, const std::string& message) const {
        if (!holds) {
            throw Error{Diagnostic{.message = "the emitter " + quote(m_name) + ' ' + message, .line = line}};
        }
    }

    std::string m_name;
    std::size_t m_lastLine;
    std::map<std::string, Properties> m_sections;
};

Span readSpan(Properties& section, const std::string& end) {
    return {section.number(end + "Min"), section.number(end + "Max")};
}

/// 0 if it is not active.
Span readRanged(Properties& section) {
    const bool isActive = section.flag("active", true);
    const Span span = isActive || section.has("lowMin") ? readSpan(section, "low") : Span{};
    if (section.has("highMin")) { // Offsets have a curve, which nothing reads.
        section.ignoreTheRest();
    }
    return isActive ? span : Span{};
}

/// Each key has `width` of the values that `name` counts.
Curve readCurve(Properties& section, const std::string& name, std::size_t width) {
    const std::size_t count = section.count("timelineCount", 1, limits::keys);
    if (section.count(name + "Count", 0, limits::fileSize) != count * width) {
        section.fail(name + "Count", "must be " + std::to_string(count * width) + ", to fit the timeline");
    }
    Curve curve;
    for (std::size_t index = 0; index < count; ++index) {
        const auto value = [&](std::size_t c) { return section.number(name + std::to_string(index * width + c)); };
        // A key that lies before an earlier one is passed at once.
        const float at =
            std::max(section.number("timeline" + std::to_string(index)), index > 0 ? curve.keys.back().at : 0);
        curve.keys.push_back({at, width == 1 ? Numbers{value(0)} : Numbers{Color{value(0), value(1), value(2)}}});
    }
    return curve;
}

Scaled readScaled(Properties& section) {
    if (!section.flag("active", true)) {
        section.ignoreTheRest();
        return {};
    }
    return {true,
            readSpan(section, "low"),
            readSpan(section, "high"),
            section.flag("relative"),
            section.flag("independent", false),
            readCurve(section, "scaling", 1)};
}

/// The first of the choices if it is missing.
template <class Enum>
Enum readChoice(Properties& section, std::string_view key, std::initializer_list<std::string_view> choices) {
    const std::string word = lowerCase(section.text(key, *choices.begin()));
    const auto found = std::ranges::find(choices, word) - choices.begin();
    if (found == std::ssize(choices)) {
        section.fail(key, "cannot be " + quote(word) + suggest(word, choices));
    }
    return static_cast<Enum>(found);
}

Emitter readEmitter(Sections& sections) {
    Emitter emitter;
    emitter.delay = readRanged(sections["Delay"]);
    emitter.duration = readRanged(sections["Duration"]);
    emitter.fewest = sections["Count"].count("min", 0, limits::capacity);
    emitter.most = sections["Count"].count("max", 0, limits::capacity);
    emitter.offsetX = readRanged(sections["X Offset"]);
    emitter.offsetY = readRanged(sections["Y Offset"]);

    const bool isOldEdition = sections.has("Scale");
    for (const auto& [member, title] : {std::pair{&Emitter::emission, "Emission"},
                                        {&Emitter::life, "Life"},
                                        {&Emitter::lifeOffset, "Life Offset"},
                                        {&Emitter::spawnWidth, "Spawn Width"},
                                        {&Emitter::spawnHeight, "Spawn Height"},
                                        {&Emitter::width, isOldEdition ? "Scale" : "X Scale"},
                                        {&Emitter::velocity, "Velocity"},
                                        {&Emitter::angle, "Angle"},
                                        {&Emitter::rotation, "Rotation"},
                                        {&Emitter::wind, "Wind"},
                                        {&Emitter::gravity, "Gravity"},
                                        {&Emitter::transparency, "Transparency"}}) {
        emitter.*member = readScaled(sections[title]);
    }
    emitter.height = isOldEdition ? Scaled{} : readScaled(sections["Y Scale"]);
    emitter.transparency.isRelative = false;
    emitter.tint = readCurve(sections["Tint"], "colors", 3);

    Properties& spawn = sections["Spawn Shape"];
    emitter.shape = readChoice<SpawnShape>(spawn, "shape", {"point", "line", "square", "ellipse"});
    emitter.onEdges = spawn.flag("edges", false);
    emitter.side = readChoice<Side>(spawn, "side", {"both", "top", "bottom"});

    Properties& options = sections["Options"];
    emitter.isAttached = options.flag("attached");
    emitter.isContinuous = options.flag("continuous");
    emitter.isAligned = options.flag("aligned");
    emitter.isAdditive = options.flag("additive");
    emitter.spriteMode = readChoice<SpriteMode>(options, "spriteMode", {"single", "random", "animated"});
    emitter.isPremultiplied = options.flag("premultipliedAlpha", false);
    static_cast<void>(options.flag("behind", false)); // A hint to the game.

    emitter.images = std::move(sections.images);
    emitter.imagesLine = sections.imagesLine;
    return emitter;
}

} // namespace

std::optional<Span> Scaled::asSpan() const {
    const float share = curve.keys[0].value[0];
    if (std::ranges::any_of(curve.keys, [&](const Key& key) { return key.value[0] != share; }) &&
        !(isRelative ? high.isAlways(0) : low.isConstant() && high.isAlways(low.a))) {
        return std::nullopt;
    }
    const Span fromLow = low * (isRelative ? 1 : 1 - share);
    const Span fromHigh = high * share;
    if (!fromLow.isConstant() && !fromHigh.isConstant()) {
        return std::nullopt;
    }
    return fromLow.isConstant() ? fromHigh + fromLow.a : fromLow + fromHigh.a;
}

bool Scaled::reachesZero() const {
    return std::ranges::any_of(curve.keys, [&](const Key& key) {
        const std::optional<Span> there = Scaled{isActive, low, high, isRelative, isIndependent, {key.value}}.asSpan();
        return there && there->isAlways(0);
    });
}

Scaled Scaled::times(float factor) const {
    Scaled product = *this;
    product.low = low * factor;
    product.high = high * factor;
    return product;
}

std::vector<Emitter> parse(std::string_view text, Diagnostics& warnings) {
    const std::vector<TextLine> lines = linesOf(text);
    std::vector<std::size_t> starts;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (titleOf(lines[index]) == "delay") {
            starts.push_back(index);
        }
    }
    if (starts.empty()) {
        throw Error{!lines.empty() && lines[0].text.starts_with('{')
                        ? "is JSON, as libGDX's 3D effects are; only its 2D effects can be read"
                        : R"(is cut off, or not a libGDX effect, whose second line is "- Delay -")"};
    }
    if (starts.size() >= limits::systems) {
        throw Error{"has " + std::to_string(starts.size()) + " emitters; the limit is " +
                    std::to_string(limits::systems - 1)};
    }

    // A name is on the line right before, which may be empty.
    const auto nameLength = [&](std::size_t start) -> std::size_t {
        return start > 0 && lines[start - 1].number + 1 == lines[start].number && titleOf(lines[start - 1]) != "delay"
                   ? 1
                   : 0;
    };
    std::vector<Emitter> emitters;
    for (std::size_t k = 0; k < starts.size(); ++k) {
        const std::size_t end = k + 1 < starts.size() ? starts[k + 1] - nameLength(starts[k + 1]) : lines.size();
        const std::string name = nameLength(starts[k]) > 0 ? nameFrom(lines[starts[k] - 1].text) : "emitter";
        Sections sections{std::span{lines}.subspan(starts[k], end - starts[k]), name};
        emitters.emplace_back(readEmitter(sections)).name = name;
        sections.warnOfUnused(warnings);
    }
    return emitters;
}

} // namespace mote::detail::gdx
