#pragma once

#include "mote/event.hpp"
#include "mote/ports.hpp"

#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace mote {

namespace detail {
class BirthQueue;
class ListValue;
struct StepContext;
} // namespace detail

/// A run of births. The j-th, from 0, is at `origin + (offset + j) * interval` on the timeline.
struct Births {
    std::uint64_t count = 0;
    Time origin{};
    double interval = 0; ///< Ticks; 0 for a burst.
    double offset = 0;
    /// A particle's id comes from its emitter, `serial` and `firstIndex + j`. An emitter never repeats a pair, and
    /// numbers its births the same way at any frame rate.
    std::uint64_t serial = 0;
    std::uint64_t firstIndex = 0;
    float inheritVelocity = 0; ///< The share of the emitter's velocity that the newborns get.
    std::uint32_t strand = 0;  ///< A ribbon breaks between births of different strands.

    [[nodiscard]] Time instant(std::uint64_t j) const;
    /// How many of them come before `time`.
    [[nodiscard]] std::uint64_t countBefore(Time time) const;
};

/// The stretch of the timeline that a step covers: after `from`, up to and including `to`.
/// The timeline starts at 0 when the delay has run out, runs on through loops, and stands still while stopped.
struct Window {
    Time from{};
    Time to{};
    std::optional<Time> loop{}; ///< The length of a loop.
    Time horizon{};             ///< What is born before this cannot matter: `skip` it.

    [[nodiscard]] bool empty() const noexcept { return to <= from; }
};

/// What the once-a-step hooks of an effector see of its system. In `reset` the step has no length.
class Step {
public:
    /// Mote makes these. `key` is the effector's, for its random numbers.
    Step(detail::StepContext& context, std::uint64_t key) noexcept;

    /// Seconds.
    [[nodiscard]] double dt() const;
    [[nodiscard]] const Window& window() const noexcept { return m_window; }
    /// How far the emitter moves through the world in this step, in pixels. A teleport does not count.
    [[nodiscard]] float travel() const;
    /// How much the pose enlarges the system.
    [[nodiscard]] float scale() const;
    /// The system's own particles, as the step begins or, in `endStep`, as it ends.
    [[nodiscard]] std::size_t living() const;

    template <class T>
    [[nodiscard]] T get(const State<T>& state) const {
        return std::bit_cast<T>(word(state));
    }
    template <class T>
    void set(const State<T>& state, std::type_identity_t<T> value) {
        word(state) = std::bit_cast<std::uint64_t>(value);
    }

    [[nodiscard]] std::vector<float>& list(const ListState& state);
    [[nodiscard]] std::span<const float> get(const ListState& state) const;
    /// Makes a list these floats without copying them, for one that many plays have alike. They never change while
    /// held.
    void share(const ListState& state, std::shared_ptr<const std::vector<float>> floats);

    /// What the game gave to `provide` under this name; null if it gave no `T`.
    template <class T>
    [[nodiscard]] const T* provided(std::string_view name) const {
        const Value* value = providedValue(name, typeid(std::shared_ptr<const T>));
        return value != nullptr ? value->as<std::shared_ptr<const T>>()->get() : nullptr;
    }

    /// A distribution gives the same value for the same `serial`. Throws `Error` for a varying parameter.
    [[nodiscard]] Numbers get(const AnyInput& input, std::uint64_t serial = 0) const;
    /// In `beginStep`: the same at an instant of this step, on the timeline or of the parent's event.
    [[nodiscard]] Numbers getAt(Time instant, const AnyInput& input, std::uint64_t serial) const;
    [[nodiscard]] Numbers getAt(const Event& event, const AnyInput& input, std::uint64_t serial) const;
    template <Numeric T>
    [[nodiscard]] T get(const Input<T>& input, std::uint64_t serial = 0) const {
        return (input.isConstant() ? input.constant : get(static_cast<const AnyInput&>(input), serial))
            .template as<T>();
    }

    /// Whether the port names a uniform, which `get` and `set` need.
    [[nodiscard]] static bool isUniform(const AnyPort& port);
    template <Numeric T, Access Use>
    [[nodiscard]] T get(const Port<T, Use>& port) const {
        return numbers(port).template as<T>();
    }
    void set(const AnyPort& port, const Numbers& value);
    /// In `beginStep`: tells those born from `from` to `to` on the timeline that the uniform went evenly from `first`
    /// to `last`. Other newborns read what `set` gave it.
    void setDuring(const AnyPort& port, Time from, Time to, const Numbers& first, const Numbers& last);

    /// Asks for births, in `beginStep`.
    void emit(const Births& births);
    /// Asks for `count` births where and when the `index`-th of `parentEvents(follows)` happened. With `turnsToNormal`,
    /// up is along the event's normal for them, if it has one.
    void emit(const Follows& follows, std::size_t index, std::uint64_t count, float inheritVelocity,
              bool turnsToNormal = false);
    /// What the parent's particles did in this step.
    [[nodiscard]] std::span<const Event> parentEvents(const Follows& follows) const;
    /// Counts births that the emitter left out because they lie before the horizon.
    void skip(std::uint64_t count);
    /// An emitter calls this in every `beginStep` until its last birth; otherwise the system may be finished.
    void expectMore();

private:
    [[noreturn]] static void failUnlisted();
    [[nodiscard]] std::uint64_t& word(const AnyState& state) const {
        if (state.binding.index >= m_words.size()) {
            failUnlisted();
        }
        return m_words[state.binding.index];
    }
    [[nodiscard]] detail::ListValue& listValue(const ListState& state) const;
    [[nodiscard]] Numbers numbers(const AnyPort& port) const;
    [[nodiscard]] const Value* providedValue(std::string_view name, const std::type_info& type) const;
    [[nodiscard]] Time clockAt(const Event& event) const;
    [[nodiscard]] detail::BirthQueue& queue() const;

    detail::StepContext& m_context;
    const Window& m_window;
    std::span<std::uint64_t> m_words;
    std::uint64_t m_key;
};

} // namespace mote
