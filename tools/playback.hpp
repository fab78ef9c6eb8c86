#pragma once

#include "commands.hpp"
#include "mote/effect.hpp"
#include "mote/executor.hpp"

#include <memory>

namespace mote::tool {

/// Prints the warnings. A name with no extension and no folder is a preset's.
[[nodiscard]] Effect openEffect(const std::string& nameOrPath, const ImportOptions& options);

/// An effect that runs as the options say.
class Player {
public:
    explicit Player(const Playback& playback);

    [[nodiscard]] ParticleSystem& system() noexcept { return m_system; }
    [[nodiscard]] Executor* executor() const noexcept { return m_executor.get(); }

    /// Goes on from a snapshot of the same effect.
    void resume(const std::string& file);
    /// Steps on at the frame rate, with the last step cut to land on `seconds`.
    void runTo(double seconds);
    /// Runs a copy for a few seconds, and visits it after each of some evenly spaced steps.
    void preview(detail::FunctionRef<void(const ParticleSystem&, double seconds)> visit) const;

private:
    ParticleSystem m_system;
    std::unique_ptr<Executor> m_executor;
    double m_fps;
};

} // namespace mote::tool
