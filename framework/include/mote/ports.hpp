#pragma once

#include "mote/detail/binding.hpp"
#include "mote/param.hpp"
#include "mote/range.hpp"

#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

/// The members through which an effector reaches its system. Each must be listed in `describe`.
namespace mote {

enum class Access : std::uint8_t {
    read,   ///< The value as earlier effectors left it.
    before, ///< The value as the step began.
    start,  ///< Writes in `initialize`, or in `reset` if the parameter is declared uniform.
    write,  ///< Reads and writes in any hook; what it writes lasts.
    modify, ///< Reads and writes in `update`; the parameter is rebuilt from its lasting value in each step.
    own,    ///< Like `write`, on a column that no other effector sees.
};

/// A parameter that an effector names. Effectors that serve any numeric type use it as it is.
struct AnyPort {
    std::string parameter{};
    Access access = Access::read;
    const std::type_info* type = nullptr; ///< Null for any numeric type.
    detail::Binding binding{};

    /// Once bound: how many numbers the parameter has.
    [[nodiscard]] std::size_t boundComponents() const noexcept { return binding.count; }
    /// Once bound: whether it is a standard `Vec3` of a 2D system, whose z is always 0.
    [[nodiscard]] bool isFlat() const noexcept { return binding.from[2].kind == detail::Source::Kind::constant; }
};

/// `T` is the parameter's type, or `Numbers` for any numeric one.
template <class T, Access Use>
struct Port : AnyPort {
    Port() : AnyPort{{}, Use, std::same_as<T, Numbers> ? nullptr : &typeid(T)} {}

    template <class U>
        requires std::convertible_to<Param<U>, Param<T>> || (std::same_as<T, Numbers> && Numeric<U>)
    Port(Param<U> named) : Port() {
        parameter = named.name;
    }
};

template <class T>
using Reads = Port<T, Access::read>;
template <class T>
using Before = Port<T, Access::before>;
template <class T>
using Sets = Port<T, Access::start>;
template <class T>
using Writes = Port<T, Access::write>;
/// For forces and fades: any number of effectors add to the parameter or multiply it, and nothing compounds.
template <class T>
using Modifies = Port<T, Access::modify>;
/// What an effector remembers about each particle. It starts at 0.
template <Numeric T>
using ParticleState = Port<T, Access::own>;

/// A formula, for any input: `Expression{"4 + 2 * sin(90 * BirthIndex)"}`. See docs/formulas.md.
struct Expression {
    std::string formula;
};

/// A setting of any numeric type: a constant, a named parameter, a formula, or a distribution drawn once for each
/// particle.
struct AnyInput {
    Numbers constant{};
    std::string parameter{};     ///< Wins over `constant`.
    std::string formula{};       ///< Wins over both.
    Distribution distribution{}; ///< Wins over all three.
    std::size_t components = 0;  ///< Of the type required, or 0 for any.
    detail::Binding binding{};
    std::shared_ptr<const detail::FormulaCode> code{};

    AnyInput() = default;
    AnyInput(Expression expression) : formula(std::move(expression.formula)) {}
    template <std::convertible_to<Numbers> T>
    AnyInput(T value) : constant(value) {}
    template <Numeric T>
    AnyInput(Param<T> named) : parameter(named.name) {}
    template <DistributionType T>
    AnyInput(const T& drawn) : distribution(drawn) {}
    AnyInput(Numbers min, Numbers max) : distribution(Range{min, max}) {}

    /// Once bound: how many numbers it gives.
    [[nodiscard]] std::size_t boundComponents() const noexcept { return binding.count; }
    [[nodiscard]] bool isConstant() const noexcept { return parameter.empty() && formula.empty() && !distribution; }
    /// Whether it is the constant `value`, in every component.
    [[nodiscard]] bool isAlways(float value) const noexcept;
    /// Unknown for a named parameter, and for a formula unless it is bound and has limits of its own.
    [[nodiscard]] std::optional<Extent> extent() const;
};

/// `4`, `Param<float>{"Gust"}`, `Range{2, 6}` or `Expression{"2 * Age"}`. For a float, `{2, 6}` is a range as well.
template <Numeric T>
struct Input : AnyInput {
    Input() : Input(T{}) {}
    Input(T value) : AnyInput(value) { components = componentCount<T>; }
    /// A vector or a colour that converts to `T`, such as SFML's.
    template <class Other>
        requires(detail::VectorLike<Other> || detail::ByteColorLike<Other>) && std::convertible_to<Other, T>
    Input(const Other& value) : Input(T::from(value)) {}
    Input(Param<T> named) : AnyInput(named) { components = componentCount<T>; }
    Input(Expression expression) : AnyInput(std::move(expression)) { components = componentCount<T>; }
    template <DistributionType Drawn>
    Input(const Drawn& drawn) : AnyInput(drawn) {
        components = componentCount<T>;
    }

    Input(float min, float max)
        requires std::same_as<T, float>
        : Input(Range{min, max}) {}
    Input(float x, float y)
        requires std::same_as<T, Vec2> || std::same_as<T, Vec3>
        : Input(T{x, y}) {}
    Input(float x, float y, float z)
        requires std::same_as<T, Vec3>
        : Input(T{x, y, z}) {}
};

/// A `State` without its type.
struct AnyState {
    detail::StateBinding binding{};
};

/// What an effector remembers between steps. Each instance of the effect has its own, which is reset, cloned and
/// saved with it.
template <class T>
    requires std::same_as<T, double> || std::same_as<T, std::int64_t>
struct State : AnyState {
    State(T initialValue = 0) : AnyState{{std::bit_cast<std::uint64_t>(initialValue), std::integral<T>}} {}
};

/// What an effector remembers between steps, as any number of floats. It starts empty.
struct ListState : AnyState {
    ListState() : AnyState{{.isList = true}} {}

    /// A list whose first three floats are a point in the world, which `shiftOrigin` moves.
    [[nodiscard]] static ListState startingWithPoint() {
        ListState list;
        list.binding.startsWithPoint = true;
        return list;
    }
};

/// The events that every system has. Effectors add their own.
namespace event {
inline constexpr const char* born = "born";
inline constexpr const char* died = "died";
inline constexpr const char* hit = "hit"; ///< Where there is a collider.
} // namespace event

/// An event that an effector raises with `RawBatch::record`, for the game and for child systems.
struct Raises {
    std::string event;
    detail::EventBinding binding{};

    Raises(const char* name = "") : event(name) {}
    Raises(std::string name) : event(std::move(name)) {}
};

/// An event of the parent system's, which an emitter reads with `Step::parentEvents`.
struct Follows {
    std::string event;
    std::vector<std::string> inherit; ///< Parameters that the newborns take from the parent's particle.
    detail::EventBinding binding{};

    Follows(const char* name = "") : event(name) {}
    Follows(std::string name, std::initializer_list<std::string_view> parameters = {})
        : event(std::move(name)), inherit(parameters.begin(), parameters.end()) {}
};

} // namespace mote
