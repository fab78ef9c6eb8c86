#pragma once

#include "contest.hpp"
#include "mote/manager.hpp"
#include "mote/vertex_batch.hpp"

#include <cstdint>
#include <string_view>
#include <vector>

namespace mote::bench {

/// A game's frame on 1920 x 1080, through one manager: 50 explosions and 200 sparks a second at random places, 100
/// moving smokes, 30 campfires, and 3 rains on a level of 60 x 34 tiles. The effects are the presets of release 0.1.
class Battle {
public:
    static constexpr Bounds screen{{0, 0}, {1920, 1080}};

    /// Runs until it is steady.
    explicit Battle(Executor* executor = nullptr);

    [[nodiscard]] static Effect effect(std::string_view name);

    /// Starts the frame's explosions and sparks, moves the smokes, and updates the manager.
    void step();
    /// One of `stageNames`.
    [[nodiscard]] Frame frame(std::size_t stage);

    Manager manager;
    VertexBatch batch;

private:
    [[nodiscard]] Vec3 randomPlace();

    Effect m_explosion = effect("explosion");
    Effect m_sparks = effect("sparks");
    std::vector<std::pair<Handle, Vec3>> m_smokes; ///< Each with the centre of its circle.
    std::uint64_t m_frames = 0;
    std::uint32_t m_random = 1;
};

} // namespace mote::bench
