#pragma once

#include <cstdint>
#include <type_traits>

namespace mote {

struct Scale;
struct Vec2;
struct Vec3;

/// Other libraries' vectors and colours are recognised by their members, so that Mote includes none of their headers.
namespace detail {

/// A struct of just the numbers `x` and `y`, such as `sf::Vector2f`, `sf::Vector2i` or `Vec2`.
template <class T>
concept Vector2Like = std::is_arithmetic_v<decltype(T::x)> && std::is_same_v<decltype(T::x), decltype(T::y)> &&
                      sizeof(T) == 2 * sizeof(T::x);

/// A struct of just the numbers `x`, `y` and `z`, such as `sf::Vector3f` or `Vec3`. A `Scale` is not a vector.
template <class T>
concept Vector3Like = !std::is_same_v<T, Scale> && std::is_arithmetic_v<decltype(T::x)> &&
                      std::is_same_v<decltype(T::x), decltype(T::y)> &&
                      std::is_same_v<decltype(T::x), decltype(T::z)> && sizeof(T) == 3 * sizeof(T::x);

template <class T>
concept VectorLike = Vector2Like<T> || Vector3Like<T>;

/// Another library's vector that holds a float without rounding it.
template <class T>
concept ForeignFloatVector = !std::is_same_v<std::remove_cv_t<T>, Vec2> && !std::is_same_v<std::remove_cv_t<T>, Vec3> &&
                             VectorLike<std::remove_cv_t<T>> && std::is_floating_point_v<decltype(T::x)>;

/// A struct of just the bytes `r`, `g`, `b` and `a`, such as `sf::Color`.
template <class T>
concept ByteColorLike =
    std::is_same_v<decltype(T::r), std::uint8_t> && std::is_same_v<decltype(T::g), std::uint8_t> &&
    std::is_same_v<decltype(T::b), std::uint8_t> && std::is_same_v<decltype(T::a), std::uint8_t> && sizeof(T) == 4;

} // namespace detail

/// A point or a vector in the plane; y points down. It converts implicitly from vectors such as `sf::Vector2f` and
/// `sf::Vector2i`, and to those of floats. `from` and `to` convert explicitly, with Eigen's vectors too.
struct Vec2 {
    float x = 0;
    float y = 0;

    constexpr Vec2() = default;
    constexpr Vec2(float alongX, float alongY) : x(alongX), y(alongY) {}
    template <detail::Vector2Like Vector>
    constexpr Vec2(const Vector& v) : x(static_cast<float>(v.x)), y(static_cast<float>(v.y)) {}

    template <detail::ForeignFloatVector Vector>
        requires detail::Vector2Like<Vector>
    constexpr operator Vector() const {
        return {x, y};
    }

    template <class Vector>
    [[nodiscard]] static constexpr Vec2 from(const Vector& v) {
        if constexpr (requires { v.x(); }) {
            return {static_cast<float>(v.x()), static_cast<float>(v.y())};
        } else {
            return {static_cast<float>(v.x), static_cast<float>(v.y)};
        }
    }

    template <class Vector>
    [[nodiscard]] constexpr Vector to() const {
        return Vector(x, y);
    }

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 v, float factor) { return {v.x * factor, v.y * factor}; }
};

/// A point or a vector in space; 2D code leaves z at 0. It converts implicitly from `Vec2` and from vectors such as
/// `sf::Vector2f` and `sf::Vector3f`, and to another library's vectors of floats. One of two components gets x and y.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    constexpr Vec3() = default;
    constexpr Vec3(float alongX, float alongY, float alongZ = 0) : x(alongX), y(alongY), z(alongZ) {}
    template <detail::VectorLike Vector>
    constexpr Vec3(const Vector& v) : Vec3(from(v)) {}

    template <detail::ForeignFloatVector Vector>
    constexpr operator Vector() const {
        if constexpr (detail::Vector2Like<Vector>) {
            return {x, y};
        } else {
            return {x, y, z};
        }
    }

    template <class Vector>
    [[nodiscard]] static constexpr Vec3 from(const Vector& v) {
        const Vec2 flat = Vec2::from(v);
        if constexpr (requires { v.z; }) {
            return {flat.x, flat.y, static_cast<float>(v.z)};
        } else if constexpr (requires { requires Vector::SizeAtCompileTime == 3; }) {
            return {flat.x, flat.y, static_cast<float>(v.z())};
        } else {
            return {flat.x, flat.y};
        }
    }

    template <class Vector>
    [[nodiscard]] constexpr Vector to() const {
        return Vector(x, y, z);
    }

    [[nodiscard]] constexpr Vec2 xy() const { return {x, y}; }

    friend constexpr bool operator==(Vec3, Vec3) = default;
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 v, float factor) { return {v.x * factor, v.y * factor, v.z * factor}; }
};

/// Straight (not premultiplied) colour. Channels may leave 0..1; drawing clamps them.
/// It converts implicitly from and to colours of four bytes, such as `sf::Color`.
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

    constexpr Color() = default;
    constexpr Color(float red, float green, float blue, float alpha = 1) : r(red), g(green), b(blue), a(alpha) {}
    template <detail::ByteColorLike Bytes>
    constexpr Color(const Bytes& color) : Color(from(color)) {}

    template <detail::ByteColorLike Bytes>
    constexpr operator Bytes() const {
        return {toByte(r), toByte(g), toByte(b), toByte(a)};
    }

    [[nodiscard]] static constexpr Color bytes(std::uint8_t r, std::uint8_t g, std::uint8_t b, std::uint8_t a = 255) {
        const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255.f; };
        return {unit(r), unit(g), unit(b), unit(a)};
    }

    /// From an 8-bit colour such as `sf::Color`.
    template <class Bytes>
    [[nodiscard]] static constexpr Color from(const Bytes& color) {
        return bytes(color.r, color.g, color.b, color.a);
    }

    template <class Bytes>
    [[nodiscard]] constexpr Bytes to() const {
        return Bytes(toByte(r), toByte(g), toByte(b), toByte(a));
    }

    friend constexpr bool operator==(Color, Color) = default;
    /// Each side converts to the other, so without this the comparison would be ambiguous.
    template <detail::ByteColorLike Bytes>
    friend constexpr bool operator==(Color p, const Bytes& q) {
        return p == from(q);
    }
    friend constexpr Color operator*(Color p, Color q) { return {p.r * q.r, p.g * q.g, p.b * q.b, p.a * q.a}; }

private:
    static constexpr std::uint8_t toByte(float channel) {
        const int halves = channel > 0 ? static_cast<int>((channel < 1 ? channel : 1) * 510.f) : 0;
        return static_cast<std::uint8_t>((halves + 1) / 2);
    }
};

/// An axis-aligned box, given by two corners.
struct Bounds {
    Vec3 min{};
    Vec3 max{};

    friend constexpr bool operator==(Bounds, Bounds) = default;
    /// The smallest box that holds both.
    friend constexpr Bounds unionOf(const Bounds& a, const Bounds& b) noexcept {
        const auto least = [](float x, float y) { return y < x ? y : x; };
        const auto greatest = [](float x, float y) { return y > x ? y : x; };
        return {{least(a.min.x, b.min.x), least(a.min.y, b.min.y), least(a.min.z, b.min.z)},
                {greatest(a.max.x, b.max.x), greatest(a.max.y, b.max.y), greatest(a.max.z, b.max.z)}};
    }
};

} // namespace mote
