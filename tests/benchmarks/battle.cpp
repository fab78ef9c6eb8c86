#include "battle.hpp"

#include "mote/mote.hpp"
#include "stages.hpp"

#include <cmath>
#include <filesystem>

namespace mote::bench {
namespace {

constexpr std::uint64_t framesPerSecond = 60;

/// A floor, and a few rows of ledges.
std::shared_ptr<Colliders> level() {
    constexpr int columns = 60;
    constexpr int rows = 34;
    auto colliders = std::make_shared<Colliders>();
    colliders->tiles.columns = columns;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const bool isLedge = row > 16 && row % 6 == 0 && (column + row) % 20 < 5;
            colliders->tiles.solid.push_back(isLedge || row >= rows - 2 ? 1 : 0);
        }
    }
    return colliders;
}

Effect rainOnLevel() {
    constexpr std::size_t collideIndex = 7;
    ParticleSystem rain{Battle::effect("rain")};
    rain.replace(collideIndex, Collide{.level = "level", .response = Response::die});
    return Effect{rain};
}

} // namespace

Battle::Battle(Executor* executor) : manager(1, executor) {
    manager.provide("level", level());
    const Effect smoke = effect("smoke");
    const Effect campfire = effect("campfire");
    const Effect rain = rainOnLevel();
    for (int count = 0; count < 100; ++count) {
        const Vec3 center = randomPlace();
        m_smokes.emplace_back(manager.play(smoke, {.position = center}), center);
    }
    for (int count = 0; count < 30; ++count) {
        manager.play(campfire, {.position = randomPlace()});
    }
    for (const float x : {320.f, 960.f, 1600.f}) {
        manager.play(rain, {.position = {x, 0}});
    }
    for (std::uint64_t frame = 0; frame < 5 * framesPerSecond; ++frame) {
        step();
    }
}

Effect Battle::effect(std::string_view name) {
    return loadEffect(std::filesystem::path{MOTE_BATTLE} / (std::string{name} + ".mote"));
}

Vec3 Battle::randomPlace() {
    // Written out, because the standard distributions differ between libraries.
    const auto share = [this] {
        m_random = m_random * 1664525U + 1013904223U;
        return static_cast<float>(m_random >> 8U) * 0x1p-24f;
    };
    return {share() * screen.max.x, share() * screen.max.y};
}

void Battle::step() {
    for (const auto& [played, perSecond] : {std::pair{&m_explosion, 50U}, {&m_sparks, 200U}}) {
        for (std::uint64_t play = m_frames * perSecond / framesPerSecond;
             play < (m_frames + 1) * perSecond / framesPerSecond; ++play) {
            manager.play(*played, {.position = randomPlace()});
        }
    }
    const auto angle = static_cast<float>(++m_frames % 377) / framesPerSecond;
    const Vec3 offset{60 * std::sin(angle), 60 * (1 - std::cos(angle))};
    for (const auto& [handle, center] : m_smokes) {
        manager.find(handle)->setPosition(center + offset);
    }
    manager.update(frameSeconds);
}

Frame Battle::frame(std::size_t stage) {
    return [this, stage, living = manager.counts().living] {
        step();
        if (stage > 0) {
            batch.build(manager, {.view = screen, .primitive = primitiveOf(stage)});
        }
        return living;
    };
}

} // namespace mote::bench
