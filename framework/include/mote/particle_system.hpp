#pragma once

#include "mote/counts.hpp"
#include "mote/definition.hpp"
#include "mote/error.hpp"
#include "mote/event.hpp"
#include "mote/function_ref.hpp"
#include "mote/light.hpp"
#include "mote/limits.hpp"
#include "mote/newborn.hpp"
#include "mote/particles.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace mote {

class Executor;
template <class... Args>
class Signal;

namespace detail {
struct System;
struct SystemAccess;
} // namespace detail

/// Named parameters, an ordered list of effectors, and child systems.
///
/// Everything may be edited while it runs, and the particles live on. Each edit takes effect at once. An edit
/// allocates; running does not. An edit may leave the system invalid, such as a force with no `Motion` yet: `update`
/// then throws `Error` until another edit mends it, and the system is shown as it was. One that never ran has nothing
/// to show, so reading it throws too.
///
/// Until its first update, every change starts it again, so bursts at time 0 are always there, wherever it was last
/// put. To build a large or prewarmed effect without running it each time, fill in a `Definition`.
///
/// Const functions change nothing, so any number of threads may read or draw a system that none is changing.
class ParticleSystem {
public:
    explicit ParticleSystem(std::string name = "effect", const Settings& settings = {});
    ParticleSystem(std::string name, std::size_t capacity);
    /// Throws `Error` for a wrong name, setting or parameter, as the functions that set those do.
    explicit ParticleSystem(Definition definition);
    explicit ParticleSystem(const Effect& effect, std::uint64_t seed = 1);

    /// A moved-from system may only be assigned to or destroyed. Moving from or onto a child throws `Error`.
    ParticleSystem(ParticleSystem&& other);            // NOLINT(*-noexcept-move-*,bugprone-exception-escape)
    ParticleSystem& operator=(ParticleSystem&& other); // NOLINT(*-noexcept-move-*,bugprone-exception-escape)
    ~ParticleSystem();

    /// A deep copy with the living particles, and without the signals. A child's clone is a root, as after
    /// `removeChild`.
    [[nodiscard]] ParticleSystem clone() const;

    /// Its settings, parameters, effectors and children as they are now, without the particles.
    [[nodiscard]] Definition definition() const;

    /// Makes a root a running copy of another effect, or of another version of its own. Particles, clocks and signals
    /// last. So does what the game has changed of the settings, the parameters, the effectors and the children.
    /// Children are matched by name, and effectors by type and order.
    /// Throws `Error`, and changes nothing, if the result is not valid.
    void redefine(const Effect& effect);

    // Settings

    [[nodiscard]] const std::string& name() const noexcept;
    /// The names from the root down: "explosion/smoke".
    [[nodiscard]] std::string path() const;
    void rename(std::string name);

    [[nodiscard]] const Settings& settings() const noexcept;
    /// A smaller capacity keeps the newest particles. Once it has been updated, a new delay or prewarm counts from
    /// the next reset.
    void configure(const Settings& settings);
    void setCapacity(std::size_t capacity);
    /// These three do not allocate, except that a new time scale is an edit to a sub-emitter, and to a child that takes
    /// its duration from its parent.
    void setEnabled(bool enabled);
    void setTimeScale(float scale);
    void setTint(Color tint);

    // Parameters

    /// Declares a parameter, or replaces the declaration of that name.
    void declare(Parameter parameter);
    template <class T>
    void addUniform(Param<T> parameter, std::type_identity_t<T> value = {}) {
        declare({std::string{parameter.name}, Value::of(std::move(value)), Parameter::Kind::uniform});
    }
    template <class T>
    void addVarying(Param<T> parameter, std::type_identity_t<T> startValue = {}) {
        declare({std::string{parameter.name}, Value::of(std::move(startValue)), Parameter::Kind::varying});
    }
    void removeParameter(std::string_view name);
    /// This system's own declarations, in the order made.
    [[nodiscard]] std::span<const Parameter> parameters() const noexcept;

    /// Changes a uniform, or the value that newborns start from. The parameter is standard, or declared here.
    /// Setting numbers that were set or declared before does not allocate once the system runs.
    template <class T>
    void set(Param<T> parameter, std::type_identity_t<T> value) {
        set(parameter.name, Value::of(std::move(value)));
    }
    void set(std::string_view name, const Value& value);
    /// Takes the game's `sf::Texture`, which must outlive the system and so cannot be a temporary.
    template <detail::SfmlTexture T>
        requires std::is_lvalue_reference_v<T>
    void set(Param<Texture> parameter, T&& texture) {
        set(parameter, Texture::from(texture));
    }

    /// The present value of a uniform, own or inherited, or the value that newborns start from.
    template <class T>
    [[nodiscard]] T get(Param<T> parameter) const {
        if constexpr (Numeric<T>) {
            return numbers(parameter).template as<T>();
        } else {
            return *static_cast<const T*>(object(parameter));
        }
    }

    /// Shares something of the game's, such as a level's colliders, with the effectors of this system and its
    /// descendants that ask for it by name. The game may change it between updates.
    template <class T>
    void provide(std::string_view name, std::shared_ptr<T> object) {
        provideValue(name, Value::of<std::shared_ptr<const T>>(std::move(object)));
    }

    // Effectors, which run in order

    /// Returns the effector's index.
    std::size_t add(Effector effector);
    void insert(std::size_t index, Effector effector);
    /// One of the same type keeps its state: a stream goes on where it was.
    void replace(std::size_t index, Effector effector);
    void remove(std::size_t index);
    void setEffectorEnabled(std::size_t index, bool enabled);
    [[nodiscard]] bool isEffectorEnabled(std::size_t index) const;
    [[nodiscard]] std::size_t effectorCount() const noexcept;
    [[nodiscard]] const Effector& effector(std::size_t index) const;

    /// Changes the first effector that is a `T`, or a subclass of it: `edit<Drag>([](Drag& d) { d.drag = 2; })`.
    template <class T, std::invocable<T&> Change>
    void edit(Change change) {
        const std::size_t index = find([](const Effector& e) { return e.as<T>() != nullptr; }, detail::nameOf<T>());
        Effector copy = effector(index);
        change(*copy.as<T>());
        replace(index, std::move(copy));
    }

    // Children

    /// Sibling names differ. The reference lasts until the child is removed.
    ParticleSystem& addChild(ParticleSystem&& child);
    /// `path` is relative: "rocket/sparks". The child goes on as it was: its place in the world, its tint, its duration
    /// and the uniforms that it inherited become its own.
    ParticleSystem removeChild(std::string_view path);
    /// Throws `Error` with the nearest name where `findChild` gives null. An empty path is this system.
    [[nodiscard]] ParticleSystem& child(std::string_view path);
    [[nodiscard]] const ParticleSystem& child(std::string_view path) const;
    [[nodiscard]] ParticleSystem* findChild(std::string_view path) noexcept;
    [[nodiscard]] const ParticleSystem* findChild(std::string_view path) const noexcept;
    [[nodiscard]] std::size_t childCount() const noexcept;
    [[nodiscard]] ParticleSystem& childAt(std::size_t index);
    [[nodiscard]] const ParticleSystem& childAt(std::size_t index) const;

    // Place

    /// The emitter travels there during the next update, leaving its births along the path. `emit` and `start` act at
    /// the destination already. Before the first update it starts there instead, unless `teleportTo` or the
    /// position of `Manager::play` has said where it starts.
    void moveTo(const Pose& pose);
    /// `moveTo`, keeping the rotation and the scale.
    void setPosition(Vec3 position);
    void teleportTo(const Pose& pose);
    /// Keeps `param::target` on a point in the world, here and in the descendants, however the emitter moves.
    void aimAt(Vec3 point);
    /// Adds `offset` to the pose and to every particle in the world, for games that recentre it. For a root.
    void shiftOrigin(Vec3 offset);
    /// From the system's own coordinates to the world's.
    [[nodiscard]] Transform worldTransform() const;

    // Running. Each of these acts on the descendants too, but for `emit`.

    /// Steps a root, then delivers its events. A step that is negative, not finite, or longer than `limits::seconds`
    /// is refused. If an effector throws, the particles are cleared and `Error` names the system.
    void update(Duration dt, Executor* executor = nullptr);

    /// Takes a root to the given age at once, with no events: in one step if it is exact, and in bounded sub-steps if
    /// not. To go back it resets first, and so forgets the emitter's path and what the game emitted.
    void seek(Duration age, Executor* executor = nullptr);

    /// Makes `count` particles now, whatever the timeline is doing. Returns how many the pool took.
    /// A pool with no given capacity grows for them, as it does when `start` runs an effect again.
    std::size_t emit(std::size_t count);
    std::size_t emit(std::size_t count, FunctionRef<void(const Newborn&)> fill);

    /// Resumes the timeline, or runs it again if it has ended. The living stay.
    void start();
    /// Halts the timeline; the living finish, and so do their sub-emitters.
    void stop();
    /// A paused system is frozen, and still drawn.
    void setPaused(bool paused);
    [[nodiscard]] bool isPaused() const noexcept;
    /// For a root: the share of births that take place from now on, from 0 to 1. See `Settings::followsQuality`.
    void setQuality(float quality);
    /// Removes the particles, with no events.
    void clear();
    /// Back to time 0, to replay the same particles. Uniforms keep their values, but those that effectors write start
    /// over.
    void reset();
    void reset(std::uint64_t seed);
    /// `reset`, then `start`.
    void restart();

    // Reading

    /// Every problem of the whole tree's definition, which `update` would throw.
    [[nodiscard]] Diagnostics validate() const;
    /// This system's own, without the descendants'.
    [[nodiscard]] Particles particles() const;
    [[nodiscard]] Counts counts() const;
    [[nodiscard]] std::size_t capacity() const;
    /// Bytes that a slot takes in the pool.
    [[nodiscard]] std::size_t bytesPerParticle() const;
    /// The system's own time since the last reset, with its prewarm and its time scale.
    [[nodiscard]] Time clock() const;
    /// The time that the root's updates and seeks have covered since then, while not frozen.
    [[nodiscard]] Time age() const noexcept;
    /// Of a root's running state: equal for equal states, on any machine. It allocates.
    [[nodiscard]] std::uint64_t checksum() const;
    [[nodiscard]] bool is3d() const;
    [[nodiscard]] bool isEmitting() const;
    /// No emitter in the tree will emit again unless started, and nothing is alive. A system that still waits for its
    /// first `start` is not finished.
    [[nodiscard]] bool isFinished() const;
    /// Whether any step, however long, gives the result of many short ones, here and in the descendants.
    [[nodiscard]] bool isExact() const;
    /// Of all that the tree draws, in the world; unset if that is nothing.
    [[nodiscard]] std::optional<Bounds> bounds() const;
    /// One light for the whole tree, for a game's own lighting; unset while nothing glows.
    [[nodiscard]] std::optional<Light> light() const;

    // Signals; include <mote/signals.hpp> to connect.

    /// `event` is "born", "died", or one that an effector of this system raises. A listener gets each update's events
    /// in one span, in time order, which lasts for the call.
    [[nodiscard]] Signal<std::span<const Event>>& on(std::string_view event);
    /// Once each time that `isFinished` becomes true.
    [[nodiscard]] Signal<>& onFinished();

private:
    friend struct detail::SystemAccess;

    explicit ParticleSystem(std::unique_ptr<detail::System> system) noexcept;
    [[nodiscard]] Numbers numbers(const detail::ParamKey& key) const;
    [[nodiscard]] const void* object(const detail::ParamKey& key) const;
    [[nodiscard]] std::size_t find(bool (*matches)(const Effector&), std::string_view type) const;
    void provideValue(std::string_view name, Value value);

    std::unique_ptr<detail::System> m_system;
};

} // namespace mote
