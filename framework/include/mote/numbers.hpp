#pragma once

#include "mote/vector.hpp"

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace mote {

/// How many float columns store a `T`. Other types are stored whole.
template <class T>
inline constexpr std::size_t componentCount = 0;
template <>
inline constexpr std::size_t componentCount<float> = 1;
template <>
inline constexpr std::size_t componentCount<Vec2> = 2;
template <>
inline constexpr std::size_t componentCount<Vec3> = 3;
template <>
inline constexpr std::size_t componentCount<Color> = 4;

template <class T>
concept Numeric = componentCount<T> > 0;

/// A float, a `Vec2`, a `Vec3` or a `Color`, told apart by `count`. It takes whatever converts to one of them.
struct Numbers {
    std::array<float, 4> values{};
    std::size_t count = 1;

    constexpr Numbers() = default;
    template <class Number>
        requires std::is_arithmetic_v<Number>
    constexpr Numbers(Number x) : values{static_cast<float>(x)} {}
    constexpr Numbers(Vec2 v) : values{v.x, v.y}, count(2) {}
    constexpr Numbers(Vec3 v) : values{v.x, v.y, v.z}, count(3) {}
    constexpr Numbers(Color c) : values{c.r, c.g, c.b, c.a}, count(4) {}
    template <detail::Vector2Like Vector>
    constexpr Numbers(const Vector& v) : Numbers(Vec2::from(v)) {}
    template <detail::Vector3Like Vector>
    constexpr Numbers(const Vector& v) : Numbers(Vec3::from(v)) {}
    template <detail::ByteColorLike Bytes>
    constexpr Numbers(const Bytes& color) : Numbers(Color::from(color)) {}

    [[nodiscard]] constexpr float operator[](std::size_t component) const { return values[component]; }

    template <Numeric T>
    [[nodiscard]] constexpr T as() const {
        return [this]<std::size_t... c>(std::index_sequence<c...>) {
            return T{values[c]...};
        }(std::make_index_sequence<componentCount<T>>{});
    }

    friend constexpr bool operator==(const Numbers&, const Numbers&) = default;
};

} // namespace mote
