#pragma once

#include "mote/executor.hpp"
#include "mote/import_options.hpp"
#include "mote/particle_system.hpp"

#include <memory>
#include <optional>
#include <string>

namespace mote::tool {

class Progress;

/// How to get an effect to a moment.
struct Playback {
    std::string effect = "fireworks"; ///< A preset's name or a file.
    ImportOptions import;
    std::optional<double> time; ///< Seconds.
    std::optional<double> fps;  ///< Steps a second; 60 if unset.
    std::uint64_t seed = 1;
    unsigned threads = 1;
};

/// Prints the warnings. A name with no extension and no folder is a preset's.
[[nodiscard]] Effect openEffect(const std::string& nameOrPath, const ImportOptions& options);

/// An effect that runs as the options say.
class Player {
public:
    explicit Player(const Playback& playback);

    [[nodiscard]] ParticleSystem& system() noexcept { return m_system; }
    [[nodiscard]] const ParticleSystem& system() const noexcept { return m_system; }
    [[nodiscard]] Executor* executor() const noexcept { return m_executor.get(); }

    /// A copy that goes on by itself, at the same frame rate unless another is given.
    [[nodiscard]] Player fork(std::optional<double> fps = {}) const;
    /// One that plays another system in the same way.
    [[nodiscard]] Player playing(ParticleSystem system) const { return {std::move(system), m_executor, m_fps}; }
    /// Goes on from a snapshot of the same effect.
    void resume(const std::string& file);
    /// Steps on at the frame rate, with the last step cut to land on `seconds`.
    void runTo(double seconds, Progress* progress = nullptr);
    /// Throws `Error` if that time is too many steps from the start.
    void checkReach(double seconds) const;
    /// Throws `Error` if the file is the effect's own, one that it uses, or one of its images.
    void refuseToOverwrite(const std::string& output) const;

private:
    Player(ParticleSystem system, std::shared_ptr<Executor> executor, double fps);

    ParticleSystem m_system;
    std::shared_ptr<Executor> m_executor;
    double m_fps;
};

} // namespace mote::tool
