#pragma once

#include "model/stage.hpp"
#include "model/survey.hpp"

#include <deque>
#include <optional>

namespace mote::editor {

/// Plays an effect under the timeline's control. Times are in seconds.
///
/// An edit, or going back in time, plays the effect again from its start. Where that takes long it is spread over
/// frames, and the particles from before are shown meanwhile, under the new version.
class Preview {
public:
    static constexpr double frame = 1.0 / 60;
    static constexpr double span = 10; ///< By which the timeline grows.

    bool isPlaying = true;
    bool loops = true;     ///< An effect that ends starts again.
    bool keepsSeed = true; ///< Or else each pass has a new one.
    float speed = 1;
    std::optional<double> loopEnd; ///< Where a pass ends even if the effect goes on.

    /// Goes on from the present time with another version of the effect.
    void show(const Effect& effect);
    /// Back to the start, with no effect.
    void forget();
    /// Runs a copy for a few seconds, to learn where the effect draws and when it ends.
    [[nodiscard]] tool::Framing survey();

    /// By a frame's real time. Call it while paused too.
    void advance(double seconds);
    void seek(double time);
    /// To the start, and to a short timeline.
    void rewind();
    /// From the start, if it has stopped at the end.
    void togglePlaying();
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
    /// Lifts the limit of `affordableParticlesOf` to what the effect needs now.
    void makeRoomForAll();

    /// Null while there is no effect, and from when running it fails until the next version.
    [[nodiscard]] const ParticleSystem* system() const { return m_shown ? &m_shown->system() : nullptr; }
    [[nodiscard]] std::vector<const ParticleSystem*> shots() const;
    [[nodiscard]] float wind() const noexcept { return m_windSpeed; }
    [[nodiscard]] float quality() const noexcept { return m_quality; }
    [[nodiscard]] const std::optional<Effect>& effect() const noexcept { return m_effect; }
    /// Whether the pools are smaller than the effect needs.
    [[nodiscard]] bool isLimited() const noexcept { return m_played != m_effect; }
    [[nodiscard]] double time() const noexcept { return m_time; }
    /// How far a replay has come; unset if what is shown is up to date.
    [[nodiscard]] std::optional<double> replayTime() const;
    /// Of an endless effect, it grows as that plays.
    [[nodiscard]] double length() const { return m_end.value_or(m_reach); }
    [[nodiscard]] bool isEndless() const noexcept { return !m_end; }
    [[nodiscard]] std::uint64_t seed() const noexcept { return m_seed; }
    /// How far the emitter has been moved.
    [[nodiscard]] Vec3 offset() const noexcept { return m_offset; }
    /// With the shots'.
    [[nodiscard]] Counts counts() const;
    [[nodiscard]] const Diagnostics& diagnostics() const noexcept { return m_diagnostics; }

private:
    void replay();
    void continueReplay(double budget);
    void followEdits(double seconds);
    void findEnd(const Survey& survey);
    void advanceShots(double seconds);
    void endPass();
    /// A game's own effector may throw.
    void guarded(FunctionRef<void()> action);

    std::optional<Effect> m_effect;
    std::optional<Effect> m_played; ///< With the pools that it gets.
    std::size_t m_room = mostPreviewedParticles;
    std::pair<std::size_t, std::ptrdiff_t> m_sizedFor; ///< The capacity and the effectors for which that was found.
    std::size_t m_grantedRoom = 0;                     ///< What the user has asked for.
    std::optional<Stage> m_shown;
    std::optional<Stage> m_replay;
    std::deque<Stage> m_shots;

    float m_windSpeed = 0;
    float m_quality = 1;
    std::uint64_t m_shotCount = 0;
    std::uint64_t m_seed = 1;
    Vec3 m_offset{};
    double m_time = 0;
    std::optional<double> m_end;
    double m_reach = span;

    double m_startCost = 0; ///< Real seconds for each particle of capacity that the last replay took at once.
    std::optional<double> m_sinceEdit; ///< Real seconds, until the work that an edit has put off is done.
    bool m_owesReplay = false;
    double m_chased = 0; ///< Real seconds for which a replay has tried to catch up with a timeline that plays.
    Diagnostics m_diagnostics;
};

} // namespace mote::editor
