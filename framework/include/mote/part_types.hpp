#pragma once

#include <array>
#include <concepts>
#include <string_view>

/// What makes a plain struct an effector, a shape or a distribution. <mote/part.hpp> lists the hooks of each.
namespace mote {

class Fields;

/// The columns that a distribution fills, one for each component of its type.
using Samples = std::array<float*, 4>;

/// The columns x, y, z that a shape fills. They start as the origin and as a heading along x.
struct Placement {
    std::array<float*, 3> position;
    std::array<float*, 3> heading; ///< Of length 1.
};

template <class T>
concept PartType = requires(T part, Fields& fields) {
    std::string_view{T::name};
    part.describe(fields);
} && std::copy_constructible<T>;

template <class T>
concept ShapeType = PartType<T> && requires { &T::place; };
template <class T>
concept DistributionType = PartType<T> && requires { &T::sample; };
template <class T>
concept EffectorType = PartType<T> && !ShapeType<T> && !DistributionType<T>;

} // namespace mote
