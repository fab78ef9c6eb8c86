#pragma once

#include "mote/vector.hpp"

namespace mote {

/// One factor, or one for each axis. A negative factor mirrors.
struct Scale {
    float x = 1;
    float y = 1;
    float z = 1;

    constexpr Scale() = default;
    constexpr Scale(float all) : x(all), y(all), z(all) {}
    constexpr Scale(float alongX, float alongY, float alongZ = 1) : x(alongX), y(alongY), z(alongZ) {}
    template <detail::Vector2Like Vector>
    constexpr Scale(const Vector& v) : Scale(static_cast<float>(v.x), static_cast<float>(v.y)) {}
    template <detail::Vector3Like Vector>
    constexpr Scale(const Vector& v)
        : Scale(static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)) {}

    friend constexpr bool operator==(Scale, Scale) = default;
};

/// Where a system is, relative to its parent. Applied in the order scale, rotation, tilt, position.
struct Pose {
    Vec3 position{};
    float rotation = 0; ///< Degrees about z, clockwise on screen.
    Scale scale{};
    Vec2 tilt{}; ///< Degrees about x, then about y. For 3D systems.

    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

/// An affine map, as the images of the three axes and of the origin.
struct Transform {
    Vec3 x{1, 0, 0};
    Vec3 y{0, 1, 0};
    Vec3 z{0, 0, 1};
    Vec3 origin{};

    [[nodiscard]] static Transform from(const Pose& pose);

    [[nodiscard]] Vec3 point(Vec3 p) const;
    [[nodiscard]] Vec3 vector(Vec3 v) const;
    /// A transform that flattens space has none, and gives one that maps everything to 0.
    [[nodiscard]] Transform inverse() const;
    /// Applies `inner` first.
    [[nodiscard]] Transform operator*(const Transform& inner) const;

    /// What the map does to a sprite: it scales it evenly, mirrors it left to right if need be, then turns it.
    [[nodiscard]] float spriteScale() const;
    [[nodiscard]] bool mirrors() const;
    [[nodiscard]] float spriteRotation() const;

    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

} // namespace mote
