#include "mote/default_library.hpp"
#include "mote/detail/files.hpp"
#include "sealing.hpp"
#include "targets.hpp"

namespace mote::fuzz {

void readSnapshot(std::string_view bytes) {
    const std::string sealed = test::sealed(std::string{bytes});
    try {
        ParticleSystem system;
        static_cast<void>(loadSnapshot(system, sealed, imaginaryLibrary()));
        if (isSmall(Effect{system})) {
            exercise(system);
        }
    } catch (const Error&) {
        try {
            Manager manager;
            static_cast<void>(loadSnapshot(manager, sealed, imaginaryLibrary()));
            manager.update(0.016);
        } catch (const Error&) {
            return;
        }
    }
}

// Each preset by itself and a manager, made by this build, and the small ones of each release, which cover every
// version.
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
    manager.play(library.load(imaginaryFolder + "base.mote"), {}, {{param::size, 3}, {param::blend, Blend::additive}});
    manager.update(0.05);
    detail::writeWholeFile(corpus / "manager", saveSnapshot(manager, library));
    for (const auto& entry : std::filesystem::recursive_directory_iterator{MOTE_RELEASES}) {
        if (const std::filesystem::path& file = entry.path();
            file.extension() == ".snapshot" && entry.file_size() <= 20000) {
            detail::writeWholeFile(corpus / (file.parent_path().filename() += file.filename()),
                                   detail::readWholeFile(file, limits::fileSize));
        }
    }
}

} // namespace mote::fuzz
