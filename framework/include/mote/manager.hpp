#pragma once

#include "mote/effect.hpp"
#include "mote/particle_system.hpp"
#include "mote/sampled_effect.hpp"
#include "mote/world_forces.hpp"

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace mote {

namespace detail {
class ManagerCore;
struct ManagerAccess;
} // namespace detail

/// Names one play of an effect. Once that has ended the handle is stale, and controls nothing.
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0; ///< 0 in a handle that never named anything.

    friend constexpr bool operator==(Handle, Handle) = default;
};

/// A parameter's value for one play: `{param::size, 12}`, or `{"smoke", param::size, 12}` for a child.
/// Once warm, a numeric one does not allocate. `play` refuses one that an effector would overwrite.
struct Override {
    template <class T>
    Override(Param<T> parameter, std::type_identity_t<T> newValue) : Override({}, parameter, std::move(newValue)) {}
    template <class T>
    Override(std::string_view childPath, Param<T> parameter, std::type_identity_t<T> newValue)
        : path(childPath), name(parameter.name), value(Value::of(std::move(newValue))) {}
    /// Takes the game's `sf::Texture`, which must outlive the play and so cannot be a temporary.
    template <detail::SfmlTexture T>
        requires std::is_lvalue_reference_v<T>
    Override(Param<Texture> parameter, T&& texture) : Override({}, parameter, Texture::from(texture)) {}
    template <detail::SfmlTexture T>
        requires std::is_lvalue_reference_v<T>
    Override(std::string_view childPath, Param<Texture> parameter, T&& texture)
        : Override(childPath, parameter, Texture::from(texture)) {}

    std::string_view path;
    std::string_view name;
    Value value;
};

struct PlayOptions {
    Vec3 position{};    ///< Adds to the effect's own pose, as `rotation` does; `scale` and `tint` multiply.
    float rotation = 0; ///< Degrees.
    Scale scale{};
    Color tint{};
    std::optional<std::uint64_t> seed{}; ///< If unset, the next of the manager's own sequence.
    int layer = 0;                       ///< Higher is on top; then higher `z`; then the later play.
    float z = 0;
    int priority = 0;     ///< Over budget, the lowest is thinned first.
    bool keep = false;    ///< Stay when finished, to be started again, until `kill`.
    Duration age{};       ///< It starts as if it had been played so long ago, with no events.
    bool sampled = false; ///< As a `SampledEffect`, which has no overrides or events, and is neither counted nor shed.
    std::optional<Vec3> target{}; ///< A point in the world, as for `ParticleSystem::aimAt`.
    std::uint64_t tag = 0;        ///< Any number of the game's, such as an entity. Its events carry it.
    /// Unless 0: names the cause, such as a hit. While a play has the key, and for `limits::keyMemory` seconds after,
    /// playing with it again plays nothing and returns that play's handle.
    std::uint64_t key = 0;
    bool saved = true; ///< Whether snapshots hold it. Checkpoints always do.
};

/// An event of one of a manager's plays.
struct PlayEvent : Event {
    Handle play{};
    std::uint64_t tag = 0;     ///< The play's.
    std::string_view system{}; ///< The path of the one that raised it: "rain/drops". It lasts for the call.
};

struct PlayLight : Light {
    Handle play{};
    std::uint64_t tag = 0;
};

/// Plays effects, and pools the systems of those that have ended: once warm, playing does not allocate.
class Manager {
public:
    /// A running effect, for renderers.
    struct Entry {
        Handle handle;
        int layer;
        float z;
        const ParticleSystem* system; ///< Null if it is sampled.
        const SampledEffect* sampled; ///< Null if it is not.
    };

    /// The executor, if any, outlives the manager.
    explicit Manager(std::uint64_t seed = 1, Executor* executor = nullptr);
    Manager(const Manager&) = delete;
    Manager& operator=(const Manager&) = delete;
    ~Manager();

    /// Throws `Error`, and plays nothing, if an option or an override is wrong.
    Handle play(const Effect& effect, const PlayOptions& options = {}, std::initializer_list<Override> overrides = {});

    /// Steps every effect, delivers the events, and removes the finished. An effect whose effector throws is removed;
    /// the first exception, of an effector or a listener, is thrown once all the rest is done.
    void update(Duration dt);

    [[nodiscard]] bool alive(Handle handle) const noexcept;
    /// The instance, to move, edit or connect to; null if the handle is stale or a sampled effect's.
    /// Keep the handle, not the pointer.
    [[nodiscard]] ParticleSystem* find(Handle handle) noexcept;
    [[nodiscard]] const ParticleSystem* find(Handle handle) const noexcept;
    [[nodiscard]] SampledEffect* findSampled(Handle handle) noexcept;
    [[nodiscard]] const SampledEffect* findSampled(Handle handle) const noexcept;
    /// Ends emission; the effect goes once its particles have.
    void stop(Handle handle) noexcept;
    /// Removes the effect at once. Events of its last step are still delivered, but not "finished".
    void kill(Handle handle) noexcept;
    /// It forgets their keys too. Forces stay.
    void killAll() noexcept;
    void setOrder(Handle handle, int layer, float z);
    /// 0 if the handle is stale.
    [[nodiscard]] std::uint64_t tagOf(Handle handle) const noexcept;

    // Keys, for a game that rolls back but lets its effects run on

    /// Kills the play of that `PlayOptions::key`, if there is one, and forgets the key.
    void cancel(std::uint64_t key) noexcept;
    /// Call these around resimulating the last `span` of the game, in each tick of which it played and then updated.
    /// Keyed plays that began within it, and that the game does not play again in between, are cancelled at the end.
    void beginResimulation(Duration span) noexcept;
    void endResimulation() noexcept;

    // World forces

    /// It acts from the next update on, until its duration is over. Sampled plays do not feel it.
    /// Throws `Error` for a wrong field, or past `limits::worldForces`.
    ForceHandle addForce(const WorldForce& force);
    /// Moves or changes a force, which keeps its age.
    void setForce(ForceHandle handle, const WorldForce& force);
    void removeForce(ForceHandle handle) noexcept;

    // All plays

    void setPaused(bool paused) noexcept;
    [[nodiscard]] bool isPaused() const noexcept;
    void setTimeScale(float scale);
    /// The share of births that take place, from 0 to 1, in all plays, present and to come. See
    /// `Settings::followsQuality`.
    void setQuality(float quality);
    [[nodiscard]] float quality() const noexcept;
    /// Keeps the living to this many after each update. It thins plays evenly, from the lowest priority on, and then
    /// lets them have fewer births. Only when all are thinned do a system's last particles go, or those that must not
    /// be thinned.
    void setBudget(std::size_t particles) noexcept;
    /// See `ParticleSystem::shiftOrigin`.
    void shiftOrigin(Vec3 offset);
    /// Frees the pooled instances that are not playing, and other memory that is kept for reuse.
    void trim();

    /// `ParticleSystem::provide`, for every effect, playing or to come.
    template <class T>
    void provide(std::string_view name, std::shared_ptr<T> object) {
        provideValue(name, Value::of<std::shared_ptr<const T>>(std::move(object)));
    }

    /// Of all plays so far, the ended ones too.
    [[nodiscard]] Counts counts() const;
    /// Equal for equal states, on any machine. It allocates.
    [[nodiscard]] std::uint64_t checksum() const;
    /// In draw order. Lasts until the manager next changes.
    [[nodiscard]] std::span<const Entry> playing() const;
    [[nodiscard]] Executor* executor() const noexcept;

    /// One for each play that glows, in draw order. Lasts until the next call.
    [[nodiscard]] std::span<const PlayLight> lights();

    // Signals; include <mote/signals.hpp> to connect.

    /// The events of that name from every system of every play, once an update: play by play, and in time order within
    /// a system. The connection lasts through rollback and loading.
    [[nodiscard]] Signal<std::span<const PlayEvent>>& on(std::string_view event);
    /// The handle is still good during the call.
    [[nodiscard]] Signal<Handle>& onFinished();

private:
    friend class ScopedEffect;
    friend struct detail::ManagerAccess;

    void provideValue(std::string_view name, Value value);

    std::shared_ptr<detail::ManagerCore> m_core;
};

/// Owns a play, and stops it when destroyed: the effect then goes once its particles have, even if played to `keep`.
/// Those that are paused or immortal go at once. It may outlive the manager.
class ScopedEffect {
public:
    ScopedEffect() = default;
    ScopedEffect(Manager& manager, Handle handle) noexcept : m_manager(manager.m_core), m_handle(handle) {}
    ScopedEffect(ScopedEffect&&) noexcept = default;
    /// Stops the play that it had, unless that is the same one.
    ScopedEffect& operator=(ScopedEffect&& other) noexcept;
    ~ScopedEffect();

    [[nodiscard]] Handle handle() const noexcept { return m_handle; }
    /// Null once the effect has ended.
    [[nodiscard]] ParticleSystem* get() const noexcept;
    /// Lets the play go on with no owner.
    Handle release() noexcept;

private:
    std::weak_ptr<detail::ManagerCore> m_manager;
    Handle m_handle;
};

} // namespace mote
