#pragma once

#include "mote/detail/waypoint.hpp"
#include "mote/effect.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace mote {

namespace detail {
struct SampledAccess;
} // namespace detail

/// An exact effect that keeps no particles: they are worked out from its seed and its time whenever it is drawn, at the
/// cost of one lifetime of births. So time may jump or run backwards.
///
/// It is a small value, whatever the particle count. Only while it moves with particles in world space does it keep
/// anything more: a pose for each update, as far back as its particles live.
class SampledEffect {
public:
    /// Throws `Error`, naming each cause, if the effect has no closed form: an inexact effector, a live rate, emission
    /// by distance, a wait for `start`, or a pool that may overflow.
    explicit SampledEffect(Effect effect, std::uint64_t seed = 1);

    /// What the constructor would throw.
    [[nodiscard]] static Diagnostics problemsOf(const Effect& effect);

    [[nodiscard]] const Effect& effect() const noexcept { return m_effect; }
    [[nodiscard]] Time age() const noexcept { return m_time; }
    [[nodiscard]] const Pose& pose() const noexcept { return m_pose; }

    /// Goes on as another effect, from the same time and pose. Throws as the constructor does.
    void redefine(const Effect& effect);

    /// To any time from 0 to `limits::seconds`. It is taken to have stood still before the oldest pose that it
    /// remembers.
    void seek(Duration age);
    /// Moves on, and travels to where `moveTo` said. Throws `Error` past `limits::seconds` in all.
    void update(Duration dt);

    /// As for a `ParticleSystem`.
    void moveTo(const Pose& pose);
    void teleportTo(const Pose& pose);
    void aimAt(Vec3 point);
    void shiftOrigin(Vec3 offset);
    void setTint(Color tint);
    /// Its particles are worked out anew each time, so this thins the living too.
    void setQuality(float quality);
    /// Ends emission at the present time; seeking to before it undoes that.
    void stop() noexcept;
    [[nodiscard]] bool isStopped() const noexcept { return m_stop.has_value(); }

    /// Whether the longest possible life of the last possible birth has passed.
    [[nodiscard]] bool isFinished() const;

private:
    friend class Sampler;
    friend struct detail::SampledAccess;

    void travel(Time until, const Pose& to);

    Effect m_effect;
    std::uint64_t m_seed;
    Time m_time{};
    std::optional<Time> m_stop;
    Pose m_pose;
    Pose m_destination;
    Color m_tint;
    float m_quality = 1;
    std::optional<Vec3> m_aim;
    bool m_isPlaced = false;
    std::vector<detail::Waypoint> m_path;
};

/// The scratch memory that sampling works in: one system for each effect, however many play it. Renderers have their
/// own.
class Sampler {
public:
    Sampler();
    Sampler(Sampler&&) noexcept;
    Sampler& operator=(Sampler&&) noexcept;
    ~Sampler();

    /// The particles at the effect's time. The system lasts until the next call. Once warm, this does not allocate.
    [[nodiscard]] const ParticleSystem& sample(const SampledEffect& effect);

private:
    struct Scratch;
    std::unique_ptr<Scratch> m_scratch;
};

} // namespace mote
