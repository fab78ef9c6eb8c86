#include "frozen_scenes.hpp"

#include "mote/default_library.hpp"
#include "mote/effectors.hpp"

#include <algorithm>

namespace mote::test {
namespace {

namespace fs = std::filesystem;

constexpr int frames = 30;
constexpr std::chrono::milliseconds frameLength{17};

std::vector<fs::path> entriesOf(const fs::path& folder, FunctionRef<bool(const fs::path&)> isWanted) {
    std::vector<fs::path> paths;
    for (const fs::path& entry : fs::directory_iterator{folder}) {
        if (isWanted(entry)) {
            paths.emplace_back(entry.lexically_normal().generic_string());
        }
    }
    std::ranges::sort(paths);
    return paths;
}

std::shared_ptr<Colliders> ground() {
    auto colliders = std::make_shared<Colliders>();
    colliders->planes = {{.point = {0, 20}}};
    return colliders;
}

Pose movedOn(Pose pose) {
    pose.position = pose.position + Vec3{2, -1};
    pose.rotation += 1;
    return pose;
}

} // namespace

std::vector<fs::path> releaseFolders() {
    return entriesOf(".", [](const fs::path& entry) { return fs::is_directory(entry); });
}

std::vector<fs::path> effectFilesIn(const fs::path& folder) {
    return entriesOf(folder, [](const fs::path& entry) { return entry.extension() == ".mote"; });
}

void playOn(ParticleSystem& system) {
    system.provide("ground", ground());
    system.update(0.0); // So that the first move is a way, as it was in the fixtures of 0.1.
    for (int frame = 0; frame < frames; ++frame) {
        system.moveTo(movedOn(system.settings().pose));
        system.update(frameLength);
    }
}

void playOn(Manager& manager) {
    manager.provide("ground", ground());
    for (const Manager::Entry& entry : manager.playing()) {
        entry.sampled != nullptr ? manager.findSampled(entry.handle)->update(0.0)
                                 : manager.find(entry.handle)->update(0.0);
    }
    for (int frame = 0; frame < frames; ++frame) {
        for (const Manager::Entry& entry : manager.playing()) {
            if (entry.sampled != nullptr) {
                manager.findSampled(entry.handle)->moveTo(movedOn(entry.sampled->pose()));
            } else {
                manager.find(entry.handle)->moveTo(movedOn(entry.system->settings().pose));
            }
        }
        manager.update(frameLength);
    }
}

ParticleSystem systemScene(const fs::path& effectFile) {
    ParticleSystem system{loadEffect(effectFile), 7};
    playOn(system);
    return system;
}

void playManagerScene(Manager& manager) {
    const Effect plain = loadEffect("0.1/plain.mote", {YAxis::up, "0.1/mask.png", "0.1"});
    manager.setTimeScale(0.9f);
    manager.setBudget(70);
    const Handle killed = manager.play(plain);
    const Handle stopped = manager.play(plain, {.layer = 2, .keep = true}, {{param::size, 3}});
    const Handle paused = manager.play(plain, {.position = {5, 6}, .z = -1, .age = 0.3});
    const Handle edited = manager.play(plain, {.tint = {1, 0, 0}, .priority = 1});
    manager.play(plain, {.scale = {-1, 1}, .sampled = true});
    manager.play(loadEffect("0.1/events.mote"), {.rotation = 30, .seed = 5});
    manager.find(paused)->setPaused(true);
    playOn(manager);

    manager.kill(killed);
    manager.stop(stopped);
    manager.find(edited)->insert(0, Gravity{});
    manager.find(edited)->emit(30);
}

} // namespace mote::test
