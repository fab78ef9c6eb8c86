#pragma once

#include "mote/detail/progress.hpp"
#include "mote/executor.hpp"
#include "mote/particle_system.hpp"

#include <memory>
#include <optional>

namespace mote::tool {

/// A system that is stepped at a fixed frame rate.
class Player {
public:
    explicit Player(ParticleSystem system, double fps = 60, std::shared_ptr<Executor> executor = nullptr);

    [[nodiscard]] ParticleSystem& system() noexcept { return m_system; }
    [[nodiscard]] const ParticleSystem& system() const noexcept { return m_system; }
    [[nodiscard]] Executor* executor() const noexcept { return m_executor.get(); }

    /// A copy that goes on by itself, at the same frame rate unless another is given.
    [[nodiscard]] Player fork(std::optional<double> fps = {}) const;
    /// One that plays another system in the same way.
    [[nodiscard]] Player playing(ParticleSystem system) const { return Player{std::move(system), m_fps, m_executor}; }
    /// Steps on at the frame rate, with the last step cut to land on `seconds`.
    void runTo(double seconds, Progress* progress = nullptr);
    /// Throws `Error` if that time is too many steps from the start.
    void checkReach(double seconds) const;

private:
    ParticleSystem m_system;
    double m_fps;
    std::shared_ptr<Executor> m_executor;
};

} // namespace mote::tool
