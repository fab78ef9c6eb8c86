#pragma once

#include "mote/part_bases.hpp"

#include <string_view>
#include <type_traits>

/// Which types are effectors, shapes and distributions.
///
/// A game's own are subclasses of the classes in <mote/part_bases.hpp>. The built-in ones are plain structs, because
/// designated initialisers need that, and a game may write such structs too. A plain struct has the same name and hooks
/// as a subclass, but its hooks are not virtual, and may be static or take a `RawBatch&`.
///
/// These concepts also accept a type with a mistake in it, so that the compiler goes on to say what the mistake is.
namespace mote {

class Part;

namespace detail {

template <class T>
concept Subclass = std::is_base_of_v<PartBase, T>;
template <class T>
concept HasName = requires { std::string_view{*&T::name}; }; // Only a static member's address can be followed.
template <class T>
concept HasDescribe = requires(T part, Fields& fields) { part.describe(fields); };
template <class T>
concept HasMainHook = requires { &T::update; } || requires { &T::initialize; } || requires { &T::beginStep; } ||
                      requires { &T::place; } || requires { &T::sample; };

/// A struct with at least two of a name, a `describe` and a hook.
template <class T>
concept PlainStruct = !Subclass<T> && !std::is_base_of_v<Part, T> &&
                      ((HasName<T> && HasDescribe<T>) || ((HasName<T> || HasDescribe<T>) && HasMainHook<T>));

} // namespace detail

template <class T>
concept PartType = detail::Subclass<T> || detail::PlainStruct<T>;

template <class T>
concept ShapeType = std::is_base_of_v<ShapeBase, T> || (detail::PlainStruct<T> && requires { &T::place; });
template <class T>
concept DistributionType =
    std::is_base_of_v<DistributionBase, T> || (detail::PlainStruct<T> && requires { &T::sample; });
template <class T>
concept EffectorType = PartType<T> && !ShapeType<T> && !DistributionType<T>;

} // namespace mote
