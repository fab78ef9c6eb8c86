// Shows that the simulation gives the same bits everywhere. It needs no test framework, so that it cross-compiles
// easily.
//
//     mote_determinism                 Checks each scene's pinned checksum on every Highway target and thread count.
//     mote_determinism write FOLDER    Writes a snapshot of each scene halfway.
//     mote_determinism resume FOLDER   Goes on from those, and checks the same checksums.

#include "kernels/targets.hpp"
#include "mote/detail/files.hpp"
#include "mote/effect_file.hpp"
#include "mote/effectors.hpp"
#include "mote/snapshot.hpp"
#include "pinned_scenes.hpp"
#include "thread_executor.hpp"

#include <iostream>

namespace {

using namespace mote;
using test::Scene;

constexpr int halfway = 25;
constexpr int end = 50;

/// The one play of a scene's manager.
constexpr Handle played{0, 1};

void start(Manager& manager, const Scene& scene) {
    manager.setQuality(scene.quality);
    manager.play(scene.effect);
    for (const WorldForce& force : scene.forces) {
        manager.addForce(force);
    }
}

void runFrames(Manager& manager, int first, int last) {
    for (int frame = first; frame < last; ++frame) {
        const auto t = static_cast<float>(frame);
        manager.find(played)->moveTo({{3 * t, -t}, 2 * t, {frame < 30 ? 1.f : -1.5f, 1}, {t, 0}});
        manager.update(std::chrono::milliseconds{10 + frame * 7 % 40});
    }
}

bool matches(const Scene& scene, const Manager& manager, const std::string& how) {
    const bool same = manager.checksum() == scene.checksum && manager.counts().living > 100;
    std::cout << (same ? "same      " : "DIFFERENT ") << scene.effect.name() << ", " << how << ": 0x" << std::hex
              << manager.checksum() << std::dec << '\n';
    return same;
}

bool runsTheSame(const Scene& scene, const std::string& how, Executor* executor = nullptr) {
    Manager manager{1, executor};
    start(manager, scene);
    runFrames(manager, 0, end);
    return matches(scene, manager, how);
}

bool checkAll(const std::vector<Scene>& scenes, const Library& library) {
    bool good = true;
    std::string definitions;
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    for (const Scene& scene : scenes) {
        for (const std::int64_t target : targets) {
            hwy::SetSupportedTargetsForTest(target);
            good = runsTheSame(scene, hwy::TargetName(target)) && good;
        }
        hwy::SetSupportedTargetsForTest(0);
        for (const unsigned threads : {2U, 5U}) {
            test::ThreadExecutor executor{threads};
            good = runsTheSame(scene, std::to_string(threads) + " threads", &executor) && good;
        }
        definitions += saveSnapshot(ParticleSystem{scene.effect}, library);
    }
    for (const Part& type : library.types()) {
        // Files leave out the name of a range.
        if (type.as<Range>() == nullptr &&
            definitions.find(R"("type": ")" + std::string{type.name()} + '"') == std::string::npos) {
            std::cout << "no scene uses " << type.name() << '\n';
            good = false;
        }
    }
    return good;
}

bool exchange(const std::vector<Scene>& scenes, const Library& library, bool writes,
              const std::filesystem::path& folder) {
    bool good = true;
    for (const Scene& scene : scenes) {
        const auto file = folder / (scene.effect.name() + ".snapshot");
        Manager manager;
        if (writes) {
            start(manager, scene);
            runFrames(manager, 0, halfway);
            std::filesystem::create_directories(folder);
            detail::writeWholeFile(file, saveSnapshot(manager, library));
        } else {
            loadSnapshot(manager, detail::readWholeFile(file, limits::storage), library);
            runFrames(manager, halfway, end);
            good = matches(scene, manager, "resumed") && good;
        }
    }
    return good;
}

} // namespace

int main(int argc, char** argv) {
    try {
        Library library;
        addBuiltInTypes(library);
        const std::vector<Scene> scenes = test::pinnedScenes();
        const bool good = argc == 3 ? exchange(scenes, library, std::string_view{argv[1]} == "write", argv[2])
                                    : checkAll(scenes, library);
        return good ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
