// Feeds libFuzzer's bytes to the reader that the program's name ends in. Any exception but `Error` is a finding, and so
// is an effect that loads and then cannot be saved and loaded again.

#include "compile/compiled_effect.hpp"
#include "mote/default_library.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/origin.hpp"

#include "mote/images.hpp"
#include "mote/vertex_batch.hpp"
#include "sealing.hpp"

namespace {

using namespace mote;

std::string reader;

/// The only files that there are: a folder that is on no disk, with an image for any name, an atlas and an effect.
constexpr const char* folder = "/no such folder/";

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

const Library& imaginaryLibrary() {
    static const Library made = [] {
        Library library = standardLibrary();
        library.readFile = readImaginaryFile;
        return library;
    }();
    return made;
}

/// Large effects are within the limits, and would only slow the search.
bool isSmall(const Definition& system, const detail::ProgramTree& programs) {
    bool small = programs.program->capacity <= 5000 && system.settings.prewarm < 1 && system.settings.timeScale < 10;
    for (std::size_t index = 0; index < system.children.size(); ++index) {
        small = small && isSmall(system.children[index], programs.children[index]);
    }
    return small;
}

bool isSmall(const Effect& effect) {
    return isSmall(effect.definition(), detail::compiledOf(effect).programs);
}

void exercise(ParticleSystem& system) {
    static VertexBatch batch;
    for (const double seconds : {0.016, 0.1}) {
        system.update(seconds);
        batch.build(system);
    }
}

void readEffect(std::string_view bytes) {
    std::optional<ParticleSystem> system;
    try {
        const Effect effect = imaginaryLibrary().loadFromMemory(bytes, folder + ("input." + reader),
                                                                {.textures = folder + std::string{"atlas.json"}});
        if (!isSmall(effect)) {
            return;
        }
        exercise(system.emplace(effect));
    } catch (const Error&) {
        return;
    }
    ParticleSystem again;
    static_cast<void>(loadSnapshot(again, saveSnapshot(*system, imaginaryLibrary()), imaginaryLibrary()));
}

void readSnapshot(const std::string& bytes) {
    try {
        ParticleSystem system;
        static_cast<void>(loadSnapshot(system, bytes, imaginaryLibrary()));
        if (isSmall(Effect{system})) {
            exercise(system);
        }
    } catch (const Error&) {
        try {
            Manager manager;
            static_cast<void>(loadSnapshot(manager, bytes, imaginaryLibrary()));
            manager.update(0.016);
        } catch (const Error&) {
            return;
        }
    }
}

/// Small ones: each preset by itself and a manager, made by this build, and two of version 1.
void writeSeedSnapshots(const std::filesystem::path& corpus) {
    const Library& library = imaginaryLibrary();
    for (const auto& [name, preset] : library.presets()) {
        ParticleSystem system{library.preset(name)};
        system.update(0.05);
        detail::writeWholeFile(corpus / name, saveSnapshot(system, library));
    }
    Manager manager;
    manager.kill(manager.play(library.preset("default")));
    manager.play(library.preset("default"), {.sampled = true});
    manager.play(library.load(folder + std::string{"base.mote"}), {},
                 {{param::size, 3}, {param::blend, Blend::additive}});
    manager.update(0.05);
    detail::writeWholeFile(corpus / "manager", saveSnapshot(manager, library));
    for (const char* name : {"plain.snapshot", "manager.snapshot"}) {
        const auto fixture = std::filesystem::path{MOTE_RELEASES} / "0.1" / name;
        detail::writeWholeFile(corpus / name, detail::readWholeFile(fixture, limits::fileSize));
    }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer asks for these names.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const std::string_view program = **argv;
    reader = program.substr(program.rfind('_') + 1);
    if (reader == "snapshot" && *argc > 1 && std::filesystem::is_directory((*argv)[1])) {
        writeSeedSnapshots((*argv)[1]);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes{reinterpret_cast<const char*>(data), size};
    reader == "snapshot" ? readSnapshot(test::sealed(std::string{bytes})) : readEffect(bytes);
    return 0;
}
// NOLINTEND(readability-identifier-naming)
