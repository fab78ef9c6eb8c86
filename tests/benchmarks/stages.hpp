#pragma once

#include "contest.hpp"
#include "mote/manager.hpp"
#include "mote/vertex_batch.hpp"

#include <array>

namespace mote::bench {

inline constexpr std::array stageNames{"update", "triangles", "instances"};

/// What a stage that draws builds. The enum goes unnamed, since its namespace differs between releases.
inline auto primitiveOf(std::size_t stage) {
    using Kind = decltype(VertexBatch::Options::primitive);
    return stage == 2 ? Kind::instances : Kind::triangles;
}

/// Some effects in a manager, and a frame of each stage for them.
class Stages {
public:
    /// Plays the effect `count` times, and runs until it is steady.
    Stages(const Effect& effect, std::size_t count, Executor* executor = nullptr, double skippedSeconds = 0)
        : manager(1, executor) {
        for (std::size_t play = 0; play < count; ++play) {
            manager.play(effect, {.age = skippedSeconds});
        }
        for (int frame = 0; frame < (skippedSeconds > 0 ? 20 : 180); ++frame) {
            manager.update(frameSeconds);
        }
    }

    /// The count is taken once: it wavers by less than the timings do, and taking it is no part of a frame.
    [[nodiscard]] Frame frame(std::size_t stage) {
        return [this, stage, living = manager.counts().living] {
            manager.update(frameSeconds);
            if (stage > 0) {
                batch.build(manager, {.primitive = primitiveOf(stage)});
            }
            return living;
        };
    }

    Manager manager;
    VertexBatch batch;
};

} // namespace mote::bench
