#pragma once

#include "mote/vector.hpp"

#include <array>
#include <cmath>
#include <stdexcept>
#include <string>

namespace mote::bench {

/// Reads a fountain's quads back, to prove that a contender did the work. The figures follow from the fountain's
/// physics.
class QuadCheck {
public:
    /// `across` is the top edge, and the colour is straight.
    void add(Vec2 center, Vec2 across, float green, float alpha) {
        const double size = std::hypot(across.x, across.y);
        const std::array<double, 6> terms{center.x * center.x, center.y,    size,
                                          across.x / size,     green * 255, alpha * 255};
        for (std::size_t k = 0; k < terms.size(); ++k) {
            m_sums[k] += terms[k];
        }
        ++m_count;
    }

    void require(const std::string& contender, std::size_t particles) const {
        constexpr std::array names{"rms x", "mean y", "mean size", "mean cos(angle)", "mean green", "mean alpha"};
        constexpr std::array expected{30.8, -18.2, 10.0, 0.344, 120.0, 127.5};
        constexpr std::array tolerance{2.0, 4.0, 0.3, 0.05, 4.0, 6.0};
        if (std::abs(m_count / static_cast<double>(particles) - 1) > 0.04) {
            throw std::runtime_error{contender + " drew " + std::to_string(m_count) + " quads"};
        }
        for (std::size_t k = 0; k < expected.size(); ++k) {
            const double figure = k == 0 ? std::sqrt(m_sums[k] / m_count) : m_sums[k] / m_count;
            if (!(std::abs(figure - expected[k]) <= tolerance[k])) {
                throw std::runtime_error{contender + ": " + names[k] + " is " + std::to_string(figure) + ", not " +
                                         std::to_string(expected[k])};
            }
        }
    }

private:
    std::array<double, 6> m_sums{};
    double m_count = 0;
};

} // namespace mote::bench
