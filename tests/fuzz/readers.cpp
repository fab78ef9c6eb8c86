#include "compile/compiled_effect.hpp"
#include "mote/default_library.hpp"
#include "mote/detail/names.hpp"
#include "mote/effectors.hpp"
#include "mote/images.hpp"
#include "mote/vertex_batch.hpp"
#include "targets.hpp"

#include <cmath>
#include <stdexcept>

namespace mote::fuzz {
namespace {

std::string readImaginaryFile(const std::filesystem::path& path, std::size_t /*limit*/) {
    if (path.extension() == ".png") {
        return encodePng({2, 3, std::vector<std::uint8_t>(24, 255)});
    }
    if (path.filename() == "atlas.json") {
        return R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}}}, "meta": {"image": "a.png"}})";
    }
    if (path.filename() == "base.mote") {
        return R"({"mote": 1, "effectors": [{"type": "Burst", "count": 3}], "children": [{"name": "inner"}]})";
    }
    throw Error{"cannot be read"};
}

bool areAllSmall(const Definition& system, const detail::ProgramTree& programs) {
    bool small = programs.program->capacity <= 5000 && system.settings.prewarm < 1 && system.settings.timeScale < 10;
    for (std::size_t index = 0; index < system.children.size(); ++index) {
        small = small && areAllSmall(system.children[index], programs.children[index]);
    }
    return small;
}

/// Unset if the effect is refused, or large.
std::optional<ParticleSystem> played(FunctionRef<Effect()> load) {
    std::optional<ParticleSystem> system;
    try {
        const Effect effect = load();
        if (!isSmall(effect)) {
            return std::nullopt;
        }
        exercise(system.emplace(effect));
    } catch (const Error&) {
        return std::nullopt;
    }
    ParticleSystem again;
    static_cast<void>(loadSnapshot(again, saveSnapshot(*system, imaginaryLibrary()), imaginaryLibrary()));
    return system;
}

std::optional<ParticleSystem> played(const Library& library, std::string_view bytes, const std::string& extension,
                                     const std::string& atlas = "atlas.json") {
    return played([&] {
        Diagnostics warnings;
        return library.loadFromMemory(bytes, imaginaryFolder + "input." + extension,
                                      {.textures = imaginaryFolder + atlas}, &warnings);
    });
}

std::string pixiWith(const std::string& behavior, const std::string& config) {
    return R"({"lifetime": {"min": 1, "max": 2}, "frequency": 0.02, "behaviors": [{"type": ")" + behavior +
           R"(", "config": )" + config + "}]}";
}

void requireFinite(const std::optional<ParticleSystem>& system) {
    if (!system) {
        return;
    }
    for (const Particle particle : system->particles()) {
        const Sprite sprite = particle.sprite();
        if (!std::isfinite(sprite.position.x + sprite.position.y + sprite.size.x + sprite.color.r + sprite.color.a)) {
            throw std::logic_error{"a formula gave a particle a value that is not finite"};
        }
    }
}

} // namespace

const Library& imaginaryLibrary() {
    static const Library made = [] {
        Library library = standardLibrary();
        library.readFile = readImaginaryFile;
        return library;
    }();
    return made;
}

bool isSmall(const Effect& effect) {
    return areAllSmall(effect.definition(), detail::compiledOf(effect).programs);
}

void exercise(ParticleSystem& system) {
    static VertexBatch batch;
    for (const double seconds : {0.016, 0.1}) {
        system.update(seconds);
        batch.build(system);
    }
}

void readEffect(std::string_view bytes, const std::string& extension) {
    played(imaginaryLibrary(), bytes, extension);
}

void readAtlas(std::string_view bytes) {
    const std::string name = bytes.starts_with('{') ? "input.json" : "input.atlas";
    Library library = imaginaryLibrary();
    library.readFile = [&](const std::filesystem::path& path, std::size_t limit) {
        return path.filename() == name ? std::string{bytes} : readImaginaryFile(path, limit);
    };
    played(library, pixiWith("textureRandom", R"({"textures": ["a.png", "art/b_1.png"]})"), "json", name);
}

void readPath(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        escaped += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
    }
    const std::string config = R"({"speed": {"list": [{"time": 0, "value": 90}]}, "path": ")" + escaped + "\"}";
    requireFinite(played(imaginaryLibrary(), pixiWith("movePath", config), "json"));
}

void readFormula(std::string_view text) {
    if (!detail::isUtf8(text)) {
        return; // No file could hold it.
    }
    const std::string formula{text};
    for (const Effector& user : std::initializer_list<Effector>{
             Formula{param::acceleration, formula, Combine::add}, Formula{param::color, formula},
             StartValue{param::size, Expression{formula}}, StreamEmitter{Expression{formula}}}) {
        requireFinite(played([&] {
            return Effect{
                Definition{.settings = {.capacity = 40}, .effectors = {Burst{9}, StartVelocity{50}, user, Motion{}}}};
        }));
    }
}

} // namespace mote::fuzz
