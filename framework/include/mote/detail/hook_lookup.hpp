#pragma once

#include "mote/part_types.hpp"

#include <concepts>
#include <cstdint>
#include <utility>

namespace mote {
class RawBatch;
}

/// Finds out at compile time which hooks a type has, and whether they are written correctly.
namespace mote::detail {

/// The class that declares the hooks of `T`'s kind. A plain struct's hooks are held to the same signatures.
template <class T>
using BaseOfKind = std::conditional_t<ShapeType<T>, ShapeBase,
                                      std::conditional_t<DistributionType<T>, DistributionBase, EffectorBase>>;

// C++ cannot pass the name of a member to a template, so each hook gets a struct that stands for its name.
// `Inside<T>` derives from `T` in order to see its protected members.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define MOTE_HOOK_NAME(Name, member)                                                                                   \
    struct Name {                                                                                                      \
        template <class T>                                                                                             \
        struct Inside : T {                                                                                            \
            template <class Self = Inside>                                                                             \
            static auto address() -> decltype(&Self::member);                                                          \
        };                                                                                                             \
        template <class T>                                                                                             \
        static auto address() -> decltype(&T::member);                                                                 \
        template <class T, class... Args>                                                                              \
        static auto call(T& part, Args&... args) -> decltype(part.member(args...)) {                                   \
            return part.member(args...);                                                                               \
        }                                                                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

namespace hook {
MOTE_HOOK_NAME(Describe, describe);
MOTE_HOOK_NAME(Prepare, prepare);
MOTE_HOOK_NAME(Plan, plan);
MOTE_HOOK_NAME(Reset, reset);
MOTE_HOOK_NAME(BeginStep, beginStep);
MOTE_HOOK_NAME(Initialize, initialize);
MOTE_HOOK_NAME(Update, update);
MOTE_HOOK_NAME(EndStep, endStep);
MOTE_HOOK_NAME(Place, place);
MOTE_HOOK_NAME(Sample, sample);
MOTE_HOOK_NAME(Extent, extent);
} // namespace hook

#undef MOTE_HOOK_NAME

template <class Hook, class T>
constexpr auto findAddress() {
    if constexpr (requires { Hook::template address<T>(); }) {
        return std::type_identity<decltype(Hook::template address<T>())>{};
    } else if constexpr (!Subclass<T> || std::is_final_v<T>) {
        return std::type_identity<void>{};
    } else if constexpr (requires { Hook::template Inside<T>::address(); }) {
        return std::type_identity<decltype(Hook::template Inside<T>::address())>{};
    } else {
        return std::type_identity<void>{};
    }
}

/// The type of `&T::hook`. It is void if the member is missing, private, overloaded or a template.
template <class Hook, class T>
using Address = typename decltype(findAddress<Hook, T>())::type;

template <class Hook, class T, class... Args>
concept CanCall = requires(T& part, Args&... args) { Hook::call(part, args...); };

/// Whether a plain struct's hook asks for the `RawBatch`. One that is a template gets the `Batch`.
template <class Hook, class T, class... Args>
concept TakesRawBatch = !Subclass<T> && !std::is_void_v<Address<Hook, T>> && CanCall<Hook, const T, RawBatch, Args...>;

/// Takes apart a pointer to a hook.
template <class Pointer>
struct Signature {
    using Owner = void;
    template <class Class>
    using In = void;
};
template <class Class, class... Args>
struct Signature<void (Class::*)(Args...)> {
    using Owner = Class;
    template <class Other>
    using In = void (Other::*)(Args...);
    template <class Hook, class T>
    static constexpr bool isCallable = CanCall<Hook, std::remove_const_t<T>, Args...>;
};
template <class Result, class Class, class... Args>
struct Signature<Result (Class::*)(Args...) const> {
    using Owner = Class;
    template <class Other>
    using In = Result (Other::*)(Args...) const;
    template <class Hook, class T>
    static constexpr bool isCallable = CanCall<Hook, T, Args...>;
};
template <class Result, class Class, class... Args>
struct Signature<Result (Class::*)(Args...) noexcept> : Signature<Result (Class::*)(Args...)> {};
template <class Result, class Class, class... Args>
struct Signature<Result (Class::*)(Args...) const noexcept> : Signature<Result (Class::*)(Args...) const> {};

/// The class in which `T`'s hook is declared, or void if that cannot be seen.
template <class Hook, class T>
using OwnerOf = typename Signature<Address<Hook, T>>::Owner;

enum class Found : std::uint8_t { absent, present, wrongSignature };

template <class Hook, class T>
constexpr Found findInSubclass() {
    using Declared = Address<Hook, BaseOfKind<T>>;
    if constexpr (std::same_as<Address<Hook, T>, Declared>) {
        return Found::absent;
    } else if constexpr (std::is_void_v<Address<Hook, T>>) {
        return Found::present; // The base's hook is public and not overloaded, so `T` has declared its own.
    } else if constexpr (std::is_void_v<OwnerOf<Hook, T>>) {
        return Found::wrongSignature;
    } else {
        using Override = typename Signature<Declared>::template In<OwnerOf<Hook, T>>;
        return std::convertible_to<Address<Hook, T>, Override> ? Found::present : Found::wrongSignature;
    }
}

template <class Hook, class T>
constexpr Found findInPlainStruct() {
    using Declared = Signature<Address<Hook, BaseOfKind<T>>>;
    constexpr bool takesRawBatch =
        ((std::same_as<Hook, hook::Initialize> || std::same_as<Hook, hook::Update>) && TakesRawBatch<Hook, T>) ||
        (std::same_as<Hook, hook::Place> && TakesRawBatch<Hook, T, const Placement>) ||
        (std::same_as<Hook, hook::Sample> && TakesRawBatch<Hook, T, const Samples>);
    if constexpr (takesRawBatch || Declared::template isCallable<Hook, const T>) {
        return Found::present;
    } else if constexpr (!std::is_void_v<Address<Hook, T>> || Declared::template isCallable<Hook, T>) {
        return Found::wrongSignature;
    } else {
        return Found::absent;
    }
}

template <class Hook, class T>
constexpr Found findHook() {
    if constexpr (std::is_void_v<Address<Hook, BaseOfKind<T>>>) {
        return Found::absent; // It is a hook of another kind.
    } else if constexpr (Subclass<T>) {
        return findInSubclass<Hook, T>();
    } else {
        return findInPlainStruct<Hook, T>();
    }
}

template <class Hook, class T>
inline constexpr bool hasHook = findHook<Hook, T>() == Found::present;

} // namespace mote::detail
