#pragma once

#include <cstdint>

namespace mote {

/// Y points down. `from` and `to` convert with SFML's and Eigen's vectors.
struct Vec2 {
    float x = 0;
    float y = 0;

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
};

/// 2D code leaves z at 0.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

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
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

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
        const auto byte = [](float channel) {
            const int halves = channel > 0 ? static_cast<int>((channel < 1 ? channel : 1) * 510.f) : 0;
            return static_cast<std::uint8_t>((halves + 1) / 2);
        };
        return Bytes(byte(r), byte(g), byte(b), byte(a));
    }

    friend constexpr bool operator==(Color, Color) = default;
    friend constexpr Color operator*(Color p, Color q) { return {p.r * q.r, p.g * q.g, p.b * q.b, p.a * q.a}; }
};

/// An axis-aligned box, given by two corners.
struct Bounds {
    Vec3 min{};
    Vec3 max{};

    friend constexpr bool operator==(Bounds, Bounds) = default;
};

} // namespace mote
