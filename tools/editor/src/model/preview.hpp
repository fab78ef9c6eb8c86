#pragma once

#include "mote/detail/framing.hpp"
#include "mote/manager.hpp"

#include <deque>
#include <memory>
#include <optional>

namespace mote::editor {

/// Plays an effect under the timeline's control. Times are in seconds.
class Preview {
public:
    static constexpr double frame = 1.0 / 60;
    static constexpr double span = 10; ///< By which the timeline grows.

    bool isPlaying = true;
    bool loops = true;     ///< An effect that ends starts again.
    bool keepsSeed = true; ///< Or else each pass has a new one.
    float speed = 1;

    /// Goes on from the present time with another version of the effect.
    void show(const Effect& effect);
    /// Back to the start, with no effect.
    void forget();
    /// Runs a copy for a few seconds, to learn where the effect draws and when it ends.
    [[nodiscard]] tool::Framing survey();

    /// By a frame's real time.
    void advance(double seconds);
    void seek(double time);
    /// To the start, and to a short timeline.
    void rewind();
    /// Pauses too.
    void step(int frames);
    void setSeed(std::uint64_t seed);

    /// Takes the emitter away from where the effect puts it, as a game would.
    void moveEmitter(Vec3 position);
    /// Plays a copy once, there.
    void fire(Vec3 position);
    /// These try the effect under what a game may do. A replay knows nothing of forces.
    void blast(Vec3 position);
    void setWind(float windSpeed);
    void setQuality(float quality);

    /// Null while there is no effect, and from when running it fails until the next version.
    [[nodiscard]] const ParticleSystem* system() const { return m_stage->find(m_main); }
    [[nodiscard]] std::vector<const ParticleSystem*> shots() const;
    [[nodiscard]] float wind() const noexcept { return m_windSpeed; }
    [[nodiscard]] float quality() const noexcept { return m_stage->quality(); }
    [[nodiscard]] const std::optional<Effect>& effect() const noexcept { return m_effect; }
    [[nodiscard]] double time() const noexcept { return m_time; }
    /// Of an endless effect, it grows as that plays.
    [[nodiscard]] double length() const { return m_end.value_or(m_reach); }
    [[nodiscard]] std::uint64_t seed() const noexcept { return m_seed; }
    /// With the shots'.
    [[nodiscard]] Counts counts() const;
    [[nodiscard]] const Diagnostics& diagnostics() const noexcept { return m_diagnostics; }

private:
    /// Places and starts a new system.
    void prepare(ParticleSystem& system, Vec3 offset);
    [[nodiscard]] Handle play(std::uint64_t seed, Vec3 offset);
    [[nodiscard]] ParticleSystem* mainSystem() { return m_stage->find(m_main); }
    void clearShots();
    void replay();
    /// Runs a copy for up to `budget` real seconds, and visits it after each step.
    void findEnd(double budget, FunctionRef<void(const ParticleSystem&)> visit);
    void advanceAll(double seconds);
    void endPass();
    /// A game's own effector may throw.
    void guarded(FunctionRef<void()> action);

    std::optional<Effect> m_effect;
    std::unique_ptr<Manager> m_stage = std::make_unique<Manager>();
    Handle m_main;
    std::deque<Handle> m_shots;
    ForceHandle m_wind;
    float m_windSpeed = 0;
    std::uint64_t m_shotCount = 0;
    std::uint64_t m_seed = 1;
    Vec3 m_offset{};
    double m_time = 0;
    std::optional<double> m_end;
    double m_reach = span;
    double m_replayCost = 0; ///< Real seconds that the last replay took.
    Diagnostics m_diagnostics;
};

} // namespace mote::editor
