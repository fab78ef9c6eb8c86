#include "contest.hpp"
#include "mote/checkpoint.hpp"
#include "mote/vertex_batch.hpp"
#include "scenes.hpp"
#include "workloads.hpp"

#include <array>
#include <cstring>

namespace mote::bench {

std::vector<Row> raceTimeTravel() {
    constexpr std::size_t particles = 100'000;
    constexpr double week = 7 * 86'400;
    const Effect effect{test::fountain(particles)};
    ParticleSystem stepped{effect};
    for (int frame = 0; frame < 180; ++frame) {
        stepped.update(frameSeconds);
    }
    // At twice the speed the fountain is full after a second, so that it has as much to show then as after a week.
    ParticleSystem quick{effect};
    quick.setTimeScale(2);
    const Effect quickEffect{quick};
    VertexBatch batch;
    Checkpoint checkpoint;
    std::vector<char> state(particles * stepped.bytesPerParticle(), 1);
    std::vector<char> copy(state.size());

    const auto sampleAt = [&](const Effect& shown, double seconds) {
        return [&batch, seconds, sampled = SampledEffect{shown}]() mutable {
            sampled.seek(seconds);
            batch.build(sampled);
            return batch.vertices().size() / 6;
        };
    };
    const std::vector<double> times =
        race(std::array<Frame, 6>{[&] {
                                      stepped.update(frameSeconds);
                                      batch.build(stepped);
                                      return batch.vertices().size() / 6;
                                  },
                                  sampleAt(quickEffect, 1), sampleAt(quickEffect, week), sampleAt(effect, week),
                                  [&] {
                                      checkpoint.save(stepped);
                                      checkpoint.restore(stepped);
                                      return particles;
                                  },
                                  [&] {
                                      std::memcpy(copy.data(), state.data(), state.size());
                                      std::memcpy(state.data(), copy.data(), state.size());
                                      return particles;
                                  }});
    return {{"time-travel", "sampled a week / 1 s in", times[2], std::nullopt, times[1]},
            {"time-travel", "sampled / stepped frame", times[3], std::nullopt, times[0]},
            {"time-travel", "rollback / two copies", times[4], std::nullopt, times[5]}};
}

} // namespace mote::bench
