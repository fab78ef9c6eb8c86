#pragma once

#include "mote/detail/hook_lookup.hpp"

/// The mistakes in an effector, a shape or a distribution that `makeModel` reports at compile time.
namespace mote::detail {

template <class T, class Parent>
concept SharesNameWith = !std::same_as<T, Parent> && HasName<Parent> &&
                         std::bool_constant<std::string_view{T::name} == std::string_view{Parent::name}>::value;

/// C++ cannot list the bases of a class, so a parent is seen only if `T` inherits one of its hooks.
template <class T, class... Hooks>
inline constexpr bool sharesNameWithParent = (SharesNameWith<T, OwnerOf<Hooks, T>> || ...);

/// Whether it has a member that is spelled almost as a hook is.
template <class T>
concept HasMisspeltHook =
    requires { &T::Update; } || requires { &T::Initialize; } || requires { &T::initialise; } ||
    requires { &T::BeginStep; } || requires { &T::begin_step; } || requires { &T::EndStep; } ||
    requires { &T::end_step; } || requires { &T::Reset; } || requires { &T::Prepare; } || requires { &T::Plan; };

template <class T, class... Hooks>
inline constexpr bool hasAnyHook = (hasHook<Hooks, T> || ...);
template <class T, class... Hooks>
inline constexpr bool hasWrongHook = ((findHook<Hooks, T>() == Found::wrongSignature) || ...);

/// Each check is true if `T` passes it. One that would only repeat an earlier failure passes.
template <class T>
struct Checks {
    static constexpr bool isConcrete = !std::is_abstract_v<T> && !std::same_as<T, EffectorBase>;
    static constexpr bool derivesPublicly = !Subclass<T> || std::convertible_to<T*, BaseOfKind<T>*>;
    static constexpr bool isCopyable = !isConcrete || std::copy_constructible<T>;
    static constexpr bool hasName = !isConcrete || HasName<T>;
    static constexpr bool hasOwnName =
        !Subclass<T> ||
        !sharesNameWithParent<T, hook::Describe, hook::Prepare, hook::Plan, hook::Reset, hook::BeginStep,
                              hook::Initialize, hook::Update, hook::EndStep, hook::Place, hook::Sample, hook::Extent>;
    static constexpr bool spellsHooks = !HasMisspeltHook<T>;

    static constexpr bool describeFits = Subclass<T> ? !hasWrongHook<T, hook::Describe> : hasHook<hook::Describe, T>;
    static constexpr bool prepareFits = !hasWrongHook<T, hook::Prepare>;
    static constexpr bool planFits = !hasWrongHook<T, hook::Plan>;
    static constexpr bool resetFits = !hasWrongHook<T, hook::Reset>;
    static constexpr bool beginStepFits = !hasWrongHook<T, hook::BeginStep>;
    static constexpr bool initializeFits = !hasWrongHook<T, hook::Initialize>;
    static constexpr bool updateFits = !hasWrongHook<T, hook::Update>;
    static constexpr bool endStepFits = !hasWrongHook<T, hook::EndStep>;
    static constexpr bool placeFits = !hasWrongHook<T, hook::Place>;
    static constexpr bool sampleFits = !hasWrongHook<T, hook::Sample>;
    static constexpr bool extentFits = !DistributionType<T> || !isConcrete || hasHook<hook::Extent, T>;
    static constexpr bool hooksFit = describeFits && prepareFits && planFits && resetFits && beginStepFits &&
                                     initializeFits && updateFits && endStepFits && placeFits && sampleFits &&
                                     extentFits;

    static constexpr bool doesSomething =
        !EffectorType<T> || !isConcrete || !spellsHooks || !hooksFit ||
        hasAnyHook<T, hook::Reset, hook::BeginStep, hook::Initialize, hook::Update, hook::EndStep>;

    static constexpr bool allPass = isConcrete && derivesPublicly && isCopyable && hasName && hasOwnName &&
                                    spellsHooks && hooksFit && doesSomething;
};

} // namespace mote::detail
