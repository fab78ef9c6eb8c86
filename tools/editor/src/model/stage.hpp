#pragma once

#include "mote/manager.hpp"

namespace mote::editor {

/// The most particles that the editor makes room for, unless the user asks for all. So a mistyped rate costs little.
inline constexpr std::size_t mostPreviewedParticles = 250'000;

/// The capacities of all the effect's systems together.
[[nodiscard]] std::size_t particlesNeededBy(const Effect& effect);
/// The effect, with its largest pools cut down so that it holds no more than so many.
[[nodiscard]] Effect withinCapacity(const Effect& effect, std::size_t particles);
/// For how many particles a step, and the start, are still quick, by a short run of a few. At most
/// `mostPreviewedParticles`.
[[nodiscard]] std::size_t affordableParticlesOf(const Effect& effect);

/// Gives a new system what a game would: a level, a place, and a start. Returns the warnings.
Diagnostics prepareToPlay(ParticleSystem& system, Vec3 offset);

/// One play of an effect, in a manager of its own so that it feels forces. Times are in seconds.
class Stage {
public:
    Stage(const Effect& effect, std::uint64_t seed, Vec3 offset, float quality);

    [[nodiscard]] ParticleSystem& system() { return *m_manager->find(m_play); }
    [[nodiscard]] const ParticleSystem& system() const { return *m_manager->find(m_play); }
    [[nodiscard]] double time() const noexcept { return m_time; }
    [[nodiscard]] const Diagnostics& warnings() const noexcept { return m_warnings; }

    /// One frame, with forces and events.
    void update(double seconds);
    /// Goes towards a later time for about `budget` real seconds at most. Returns whether it has arrived.
    bool approach(double time, double budget);
    /// The living go on under another version.
    void redefine(const Effect& effect);
    void blast(Vec3 position) { m_manager->addForce(Blast{position}); }
    void setWind(float speed);

private:
    std::unique_ptr<Manager> m_manager = std::make_unique<Manager>();
    Handle m_play;
    ForceHandle m_wind;
    double m_time = 0;
    Diagnostics m_warnings;
};

} // namespace mote::editor
