#include "battle.hpp"
#include "mote/default_library.hpp"
#include "mote/tbb_executor.hpp"
#include "scenes.hpp"
#include "stages.hpp"
#include "workloads.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <iostream>

namespace mote::bench {
namespace {

/// Keeps some plays of an effect going, each on the move as in a game.
class Crowd {
public:
    Crowd(Effect effect, std::size_t count) : m_effect(std::move(effect)), m_handles(count) {
        for (std::size_t frame = 0; frame < 240; ++frame) {
            step();
        }
    }

    [[nodiscard]] Frame frame(bool withTriangles) {
        return [this, withTriangles] {
            step();
            if (withTriangles) {
                m_batch.build(m_manager);
            }
            return m_manager.counts().living;
        };
    }

private:
    void step() {
        const Vec3 position{static_cast<float>(std::abs(static_cast<int>(++m_frames % 400) - 200)), 0};
        for (std::size_t index = 0; index < m_handles.size(); ++index) {
            if (ParticleSystem* system = m_manager.find(m_handles[index])) {
                system->setPosition(position);
            } else if ((m_frames + index) % m_handles.size() == 0) {
                m_handles[index] = m_manager.play(m_effect, {.position = position});
            }
        }
        m_manager.update(frameSeconds);
    }

    Effect m_effect;
    Manager m_manager;
    VertexBatch m_batch;
    std::vector<Handle> m_handles;
    std::size_t m_frames = 0;
};

} // namespace

std::vector<Row> raceBattle() {
    TbbExecutor twoThreads{2};
    Battle battle;
    Battle threaded{&twoThreads};
    const std::size_t living = battle.frame(2)();
    std::cout << "The battle has " << living << " particles in " << battle.manager.playing().size() << " plays. Its "
              << battle.batch.instances().sprites.size() << " instances take " << battle.batch.runs().size()
              << " draw call(s).\n";

    Stages large{Effect{test::fountain(living)}, 1};
    std::vector<Row> rows;
    for (std::size_t stage = 0; stage < stageNames.size(); ++stage) {
        const auto times = race(std::array{battle.frame(stage), threaded.frame(stage), large.frame(stage)});
        rows.push_back({"battle", stageNames[stage], times[0], std::nullopt, times[2]});
        rows.push_back({"battle", stageNames[stage] + std::string{", 2 threads"}, times[1], std::nullopt, times[0]});
    }
    return rows;
}

std::vector<Row> racePresets() {
    constexpr std::size_t plays = 20;
    std::vector<std::pair<std::string, Effect>> effects{{"fountain", Effect{test::fountain(100)}}};
    for (const auto& [name, entry] : library().presets()) {
        effects.emplace_back(name, preset(name));
    }
    for (const auto& file : std::filesystem::directory_iterator{MOTE_FIXTURES}) {
        if (file.path().extension() != ".mote") {
            effects.emplace_back(file.path().filename().string(), loadEffect(file.path()));
        }
    }
    std::ranges::sort(effects.begin() + 1, effects.end(), {}, [](const auto& entry) { return entry.first; });

    std::deque<Crowd> crowds;
    std::vector<Frame> frames;
    for (const auto& [name, effect] : effects) {
        Crowd& crowd = crowds.emplace_back(effect, plays);
        frames.insert(frames.end(), {crowd.frame(false), crowd.frame(true)});
    }
    const std::vector<double> times = race(frames);
    std::vector<Row> rows;
    for (std::size_t index = 2; index < times.size(); ++index) {
        rows.push_back({"presets", effects[index / 2].first + ", " + stageNames[index % 2], times[index], std::nullopt,
                        times[index % 2]});
    }
    return rows;
}

} // namespace mote::bench
