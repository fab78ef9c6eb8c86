#include "pixi_file.hpp"

#include "mote/detail/spelled_values.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/limits.hpp"
#include "pixi_path.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>

namespace mote::detail::pixi {
namespace {

constexpr std::size_t mostElements = 65536;
constexpr std::size_t mostAnimations = 256;
constexpr std::size_t longestRepeatedName = 1024;

using ValueReader = Numbers (*)(const Config&);

Numbers readPlain(const Config& value) {
    return value.number();
}

/// Of eight digits, the first two are an alpha that Pixi does not use.
Numbers readColor(const Config& value) {
    std::string digits = lowerCase(value.text());
    digits.erase(0, digits.starts_with("0x") ? 2 : digits.find_first_not_of('#'));
    const auto color = digits.size() == 6 || digits.size() == 8
                           ? readSpelledNumbers('#' + digits.substr(digits.size() - 6))
                           : std::nullopt;
    if (!color) {
        value.fail(R"(must be a colour like "#ff8000", not )" + quote(value.text()));
    }
    return *color;
}

Span readEnds(const Config& object, std::string_view least = "min", std::string_view greatest = "max") {
    return {object[least].number(0), object[greatest].number(0)};
}

/// Quadratic Bézier segments of equal length.
Curve readEase(const Config& ease) {
    if (!ease || ease.isEmptyList()) {
        return {};
    }
    std::vector<std::array<float, 3>> segments;
    for (const Config& segment : ease.elements(limits::keys)) {
        segments.push_back({segment["s"].number(), segment["cp"].number(), segment["e"].number()});
    }
    const auto count = static_cast<float>(segments.size());
    const auto valueAt = [&](float at) {
        const float index = std::min(std::floor(at * count), count - 1);
        const auto [start, control, end] = segments[static_cast<std::size_t>(index)];
        const float t = at * count - index;
        return Numbers{start + t * (2 * (1 - t) * (control - start) + t * (end - start))};
    };
    return Curve::bake(valueAt, std::min(32 * segments.size() + 1, limits::keys));
}

/// A list of keys, or a legacy start and end.
Track readTrack(const Config& values, ValueReader read = readPlain, float leastFactor = 1) {
    Track track{.ease = readEase(values["ease"]), .factor = {leastFactor, 1}};
    if (!values["list"]) {
        track.curve = {read(values["start"]), read(values["end"])};
        return track;
    }
    std::vector<Key>& keys = track.curve.keys;
    keys.clear();
    for (const Config& key : values["list"].elements(limits::keys)) {
        keys.push_back({std::max(key["time"].number(), keys.empty() ? 0 : keys.back().at), read(key["value"])});
    }
    if (values["isStepped"].flag() && (keys.size() != 2 || keys[1].at < 1)) {
        std::ranges::for_each(keys, [](Key& key) { key.ease = Ease::step; });
    }
    return track;
}

Blend readBlend(const Config& mode, Diagnostics& warnings) {
    const std::map<std::string, Blend> blends{
        {"normal", Blend::normal}, {"add", Blend::additive}, {"screen", Blend::screen}, {"multiply", Blend::multiply}};
    const auto found = blends.find(lowerCase(mode.text("normal")));
    if (found == blends.end()) {
        warnings.push_back(mode.about(quote(mode.text()) + " is drawn as normal; Mote has add, screen and multiply"));
    }
    return found != blends.end() ? found->second : Blend::normal;
}

Spawn readRectangle(const Config& rectangle) {
    const Vec2 corner = rectangle.point();
    const Vec2 size{rectangle["w"].number(), rectangle["h"].number()};
    return {
        Spawn::Kind::rectangle, {corner.x + size.x / 2, corner.y + size.y / 2}, {std::abs(size.x), std::abs(size.y)}};
}

/// A list of points, or a list of such lists.
Spawn readChains(const Config& data) {
    if (!data || data.isEmptyList()) {
        return {};
    }
    Spawn spawn{Spawn::Kind::chains};
    const std::vector<Config> elements = data.elements(mostElements);
    for (const Config& chain : elements[0].isList() ? elements : std::vector{data}) {
        std::ranges::transform(chain.elements(mostElements), std::back_inserter(spawn.chains.emplace_back()),
                               &Config::point);
    }
    return spawn;
}

/// At the speed that the emitter has so far. Without an expression, PixiJS follows y = x.
void readPath(Emitter& emitter, const Config& path, Diagnostics& warnings) {
    const std::optional<std::string> formula =
        path.text("").empty() ? std::string{pathDistance} : translatePath(path, warnings);
    if (formula) {
        emitter.path = {*formula, emitter.speed};
    }
}

void readAcceleration(Emitter& emitter, const Config& acceleration, const Config& limit, bool faces) {
    emitter.acceleration = acceleration.point();
    emitter.speedLimit = std::max(limit.number(0), 0.f);
    emitter.facesVelocity = faces;
}

Spawn readLegacySpawn(const Config& file, Diagnostics& warnings) {
    const std::string type = lowerCase(file["spawnType"].text("point"));
    const Config circle = file["spawnCircle"];
    if (type == "circle" || type == "ring") {
        return {Spawn::Kind::ring,
                circle.point(),
                {},
                {circle["minR"].number(0) * (type == "ring" ? 1.f : 0.f), circle["r"].number()},
                type == "ring"};
    }
    if (type == "burst") {
        return {.kind = Spawn::Kind::burst,
                .start = file["angleStart"].number(0),
                .spacing = file["particleSpacing"].number(0)};
    }
    if (type == "rect" || type == "polygonalchain") {
        return type == "rect" ? readRectangle(file["spawnRect"]) : readChains(file["spawnPolygon"]);
    }
    if (type != "point") {
        warnings.push_back(file["spawnType"].about(
            quote(type) + " is not rect, circle, ring, burst or polygonalChain, so particles start at a point"));
    }
    return {};
}

void readLegacy(const Config& file, Emitter& emitter, Diagnostics& warnings) {
    const auto read = [&](Track& track, std::string_view key, ValueReader reader, std::string_view multiplier) {
        if (const Config values = file[key]) {
            track = readTrack(values, reader,
                              multiplier.empty() ? 1 : (values["list"] ? file : values)[multiplier].number(1));
        }
    };
    read(emitter.alpha, "alpha", readPlain, {});
    read(emitter.color, "color", readColor, {});
    read(emitter.scale, "scale", readPlain, "minimumScaleMultiplier");
    read(emitter.speed, "speed", readPlain, "minimumSpeedMultiplier");

    emitter.startRotation = readEnds(file["startRotation"]);
    emitter.spin = readEnds(file["rotationSpeed"]);
    emitter.spinAcceleration = file["rotationAcceleration"].number(0);
    if (file["noRotation"].flag()) {
        emitter.fixedRotation = 0;
    }
    if (file["acceleration"].point() != Vec2{}) {
        readAcceleration(emitter, file["acceleration"], file["maxSpeed"], !emitter.fixedRotation);
        emitter.speed.curve.keys.resize(1);
    } else if (const Config extra = file["extraData"]; extra.isObject() && !extra["path"].text("").empty()) {
        readPath(emitter, extra["path"], warnings);
    }
    emitter.blend = readBlend(file["blendMode"], warnings);
    emitter.spawn = readLegacySpawn(file, warnings);
}

Animation readAnimation(const Config& config) {
    Animation animation{.loops = config["loop"].flag()};
    if (const float rate = config["framerate"].number(60); rate >= 0) {
        animation.rate = rate > 0 ? rate : 60;
    }
    for (const Config& frame : config["textures"].elements(limits::keys)) {
        const float count = frame.isObject() ? std::max(frame["count"].number(1), 1.f) : 1;
        if (count + static_cast<float>(animation.frames.size()) > limits::keys) {
            config["textures"].fail("must make at most " + std::to_string(limits::keys) + " frames");
        }
        animation.frames.insert(animation.frames.end(), static_cast<std::size_t>(count),
                                (frame.isObject() ? frame["texture"] : frame)
                                    .text()
                                    .substr(0, count > 1 ? longestRepeatedName : std::string::npos));
    }
    return animation;
}

std::vector<Animation> readEach(const Config& list, Animation (*read)(const Config&)) {
    std::vector<Animation> animations;
    std::ranges::transform(list.elements(mostAnimations), std::back_inserter(animations), read);
    return animations;
}

Animation readStill(const Config& texture) {
    return {{texture.text()}};
}

Spawn readShape(const Config& config, Diagnostics& warnings) {
    const std::string type = lowerCase(config["type"].text());
    const Config data = config["data"];
    if (type == "torus" || type == "circle") {
        return {Spawn::Kind::ring,
                data.point(),
                {},
                {data["innerRadius"].number(0), data["radius"].number()},
                data["affectRotation"].flag()};
    }
    if (type == "rect" || type == "polygonalchain") {
        return type == "rect" ? readRectangle(data) : readChains(data);
    }
    warnings.push_back(config["type"].about(quote(config["type"].text()) +
                                            " is no shape of PixiJS's own; particles start at a point"));
    return {};
}

void readBehaviors(const Config& list, Emitter& e, Diagnostics& warnings) {
    using C = const Config&;
    const std::map<std::string_view, std::function<void(C)>> readers{
        {"alpha", [&](C c) { e.alpha = readTrack(c["alpha"]); }},
        {"alphaStatic", [&](C c) { e.alpha = {{readPlain(c["alpha"])}}; }},
        {"color", [&](C c) { e.color = readTrack(c["color"], readColor); }},
        {"colorStatic", [&](C c) { e.color = {{readColor(c["color"])}}; }},
        {"scale", [&](C c) { e.scale = readTrack(c["scale"], readPlain, c["minMult"].number(1)); }},
        {"scaleStatic", [&](C c) { e.scale = {.factor = readEnds(c)}; }},
        {"moveSpeed", [&](C c) { e.speed = readTrack(c["speed"], readPlain, c["minMult"].number(1)); }},
        {"moveSpeedStatic", [&](C c) { e.speed = {.factor = readEnds(c)}; }},
        {"movePath",
         [&](C c) {
             e.speed = readTrack(c["speed"], readPlain, c["minMult"].number(1));
             readPath(e, c["path"], warnings);
         }},
        {"moveAcceleration",
         [&](C c) {
             e.speed = {.factor = readEnds(c, "minStart", "maxStart")};
             readAcceleration(e, c["accel"], c["maxSpeed"], c["rotate"].flag());
         }},
        {"rotation",
         [&](C c) {
             e.startRotation = readEnds(c, "minStart", "maxStart");
             e.spin = readEnds(c, "minSpeed", "maxSpeed");
             e.spinAcceleration = c["accel"].number(0);
         }},
        {"rotationStatic", [&](C c) { e.startRotation = readEnds(c); }},
        {"noRotation", [&](C c) { e.fixedRotation = c["rotation"].number(0); }},
        {"blendMode", [&](C c) { e.blend = readBlend(c["blendMode"], warnings); }},
        {"textureSingle", [&](C c) { e.animations = {readStill(c["texture"])}; }},
        {"textureRandom", [&](C c) { e.animations = readEach(c["textures"], readStill); }},
        {"textureOrdered",
         [&](C c) {
             e.animations = readEach(c["textures"], readStill);
             e.takesThemInTurn = true;
         }},
        {"animatedSingle", [&](C c) { e.animations = {readAnimation(c["anim"])}; }},
        {"animatedRandom", [&](C c) { e.animations = readEach(c["anims"], readAnimation); }},
        {"spawnPoint", [&](C) { e.spawn = {}; }},
        {"spawnShape", [&](C c) { e.spawn = readShape(c, warnings); }},
        {"spawnBurst",
         [&](C c) {
             e.spawn = {.kind = Spawn::Kind::burst,
                        .radius = {c["distance"].number(0)},
                        .start = c["start"].number(0),
                        .spacing = c["spacing"].number(0)};
         }},
    };
    std::vector<std::string_view> types;
    std::ranges::transform(readers, std::back_inserter(types), [](const auto& entry) { return entry.first; });
    for (const Config& behavior : list.isEmptyList() ? std::vector<Config>{} : list.elements(100)) {
        const std::string type = behavior["type"].text();
        const auto found =
            std::ranges::find_if(types, [&](std::string_view each) { return equalsIgnoringCase(each, type); });
        if (found != types.end()) {
            readers.at (*found)(behavior["config"]);
        } else {
            warnings.push_back(behavior["type"].about(quote(type) + " is no behavior of PixiJS's own, and is ignored" +
                                                      suggest(type, types)));
        }
    }
}

void readEmission(const Config& file, Emitter& emitter, Diagnostics& warnings) {
    constexpr auto mostParticles = static_cast<float>(limits::capacity);
    const auto positive = [&](std::string_view key, float otherwise, float most) {
        const float value = file[key].number(0);
        if (value > most) {
            file[key].fail("must be at most " + spell(most) + ", not " + spell(value));
        }
        return value > 0 ? value : otherwise;
    };
    emitter.lifetime = {file["lifetime"]["min"].number(), file["lifetime"]["max"].number()};
    emitter.interval = std::max(positive("frequency", 1, limits::seconds), 1e-6f);
    if (file["frequency"].number(0) <= 0) {
        warnings.push_back(file["frequency"].about("is no number above 0, so waves come 1 s apart, as in PixiJS"));
    }
    emitter.perWave = static_cast<std::size_t>(std::ceil(positive("particlesPerWave", 1, mostParticles)));
    emitter.chance = std::min(positive("spawnChance", 1, limits::magnitude), 1.f);
    emitter.capacity = static_cast<std::size_t>(std::ceil(positive("maxParticles", 1000, mostParticles)));
    // Each wave first takes its interval off the emitter's life, and needs some to be left.
    const double intervals = positive("emitterLifetime", 0, limits::magnitude) / static_cast<double>(emitter.interval);
    if (intervals > 0 && intervals <= limits::magnitude) {
        emitter.waves = std::llround(std::ceil(intervals * (1 - 2e-7))) - 1;
    }
    if (emitter.waves == 0) {
        warnings.push_back(
            file["emitterLifetime"].about("is no longer than frequency, so nothing is emitted, as in PixiJS"));
    }
    emitter.position = file["pos"].point();
    emitter.addsAtBack = file["addAtBack"].flag();
    emitter.emits = file["emit"].flag(true);
    if (!emitter.emits) {
        warnings.push_back(file["emit"].about("is false, so nothing is emitted until the game starts it"));
    }
    emitter.ease = readEase(file["ease"]);
}

void requireEmitter(const Config& file) {
    if (file.isObject() && file["frames"]) {
        throw Error{"is a texture atlas, not a particle effect"};
    }
    if (file.isObject() && file["mote"]) {
        throw Error{"is a Mote effect file, whose name must end in .mote"};
    }
    if (!file.isObject() || (!file["lifetime"].isObject() && !(file["frequency"] && file["maxParticles"]))) {
        throw Error{"is JSON, but not a PixiJS emitter, which is an object with a lifetime"};
    }
}

} // namespace

Emitter parse(const JsonIn& json, Diagnostics& warnings) {
    Config::Asked asked;
    const Config file{json, &asked};
    requireEmitter(file);
    Emitter emitter;
    readEmission(file, emitter, warnings);
    if (const Config behaviors = file["behaviors"]) {
        readBehaviors(behaviors, emitter, warnings);
    } else {
        readLegacy(file, emitter, warnings);
    }
    // The game's, and those that only some legacy files need.
    std::vector<std::string_view>& known = asked[&json];
    known.insert(known.end(), {"autoUpdate",
                               "alpha",
                               "scale",
                               "color",
                               "speed",
                               "minimumScaleMultiplier",
                               "minimumSpeedMultiplier",
                               "startRotation",
                               "noRotation",
                               "rotationSpeed",
                               "rotationAcceleration",
                               "acceleration",
                               "maxSpeed",
                               "blendMode",
                               "orderedArt",
                               "extraData",
                               "spawnType",
                               "spawnRect",
                               "spawnCircle",
                               "spawnPolygon",
                               "angleStart",
                               "particleSpacing"});
    file.warnOfUnknown(warnings);
    return emitter;
}

} // namespace mote::detail::pixi
