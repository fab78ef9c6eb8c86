#pragma once

#include "contest.hpp"
#include "mote/vertex_batch.hpp"

#include <array>
#include <cstring>

namespace mote::bench {

/// What the memory alone costs: rewriting each particle's state, and filling its output.
class Floor {
public:
    explicit Floor(std::size_t particles) : m_particles(particles), m_state(particles * stateBytes + shift) {}

    [[nodiscard]] Frame frame(std::size_t stage) {
        constexpr std::array<std::size_t, 3> outputBytes{0, 6 * sizeof(sf::Vertex), sizeof(SpriteInstance)};
        m_output.resize(std::max(m_output.size(), m_particles * outputBytes[stage] + 1));
        return [this, bytes = m_particles * outputBytes[stage]] {
            std::memmove(m_state.data(), m_state.data() + shift, m_state.size() - shift);
            std::memset(m_output.data(), 1, bytes);
            return m_particles;
        };
    }

private:
    /// Of a fountain's slot, the ten floats that a step reads: the age, birth time, lifetime, position, velocity, angle
    /// and spin.
    static constexpr std::size_t stateBytes = 40;
    static constexpr std::size_t shift = 64;

    std::size_t m_particles;
    std::vector<char> m_state;
    std::vector<char> m_output;
};

} // namespace mote::bench
