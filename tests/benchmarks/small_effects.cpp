#include "mote/default_library.hpp"
#include "scenes.hpp"
#include "stages.hpp"
#include "workloads.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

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

std::vector<Row> racePlays() {
    constexpr double playsPerFrame = 200 * frameSeconds;
    const Effect explosion = preset("explosion");
    Manager manager;
    VertexBatch batch;
    double due = 0;
    const auto frameOf = [&](std::size_t stage) {
        return [&, stage] {
            due += playsPerFrame;
            while (due >= 1) {
                manager.play(explosion);
                due -= 1;
            }
            manager.update(frameSeconds);
            if (stage > 0) {
                batch.build(manager, {.primitive = stage == 2 ? Primitive::instances : Primitive::triangles});
            }
            return manager.counts().living;
        };
    };
    for (int frame = 0; frame < 240; ++frame) {
        frameOf(0)();
    }
    Stages large{Effect{test::fountain(manager.counts().living)}, 1};
    std::vector<Row> rows;
    for (std::size_t stage = 0; stage < stageNames.size(); ++stage) {
        const std::vector<double> times = race(std::array<Frame, 2>{frameOf(stage), large.frame(stage)});
        rows.push_back({"plays", stageNames[stage], times[0], std::nullopt, times[1]});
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
