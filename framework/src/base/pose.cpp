#include "mote/pose.hpp"

#include "kernels/vector_math.hpp"
#include "mote/math.hpp"

#include <cmath>

// Written out, because Eigen's products fuse on NEON, and these results reach the simulation.
namespace mote {
namespace {

/// Turns the axis `from` towards the axis `to`.
void turn(Transform& transform, float degrees, float Vec3::* from, float Vec3::* to) {
    if (degrees == 0) {
        return;
    }
    const float cos = math::cosDegrees(degrees);
    const float sin = math::sinDegrees(degrees);
    for (Vec3* axis : {&transform.x, &transform.y, &transform.z}) {
        const Vec3 old = *axis;
        axis->*from = cos * old.*from - sin * old.*to;
        axis->*to = sin * old.*from + cos * old.*to;
    }
}

} // namespace

Transform Transform::from(const Pose& pose) {
    Transform result{{pose.scale.x, 0, 0}, {0, pose.scale.y, 0}, {0, 0, pose.scale.z}, pose.position};
    turn(result, pose.rotation, &Vec3::x, &Vec3::y);
    turn(result, pose.tilt.x, &Vec3::y, &Vec3::z);
    turn(result, pose.tilt.y, &Vec3::z, &Vec3::x);
    return result;
}

Vec3 Transform::point(Vec3 p) const {
    return vector(p) + origin;
}

Vec3 Transform::vector(Vec3 v) const {
    return x * v.x + y * v.y + z * v.z;
}

Transform Transform::inverse() const {
    const float determinant = dot(x, cross(y, z));
    const float factor = std::abs(determinant) > 1e-30f ? 1 / determinant : 0;
    const Vec3 a = cross(y, z) * factor;
    const Vec3 b = cross(z, x) * factor;
    const Vec3 c = cross(x, y) * factor;
    Transform result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {}};
    result.origin = result.vector(origin) * -1;
    return result;
}

Transform Transform::operator*(const Transform& inner) const {
    return {vector(inner.x), vector(inner.y), vector(inner.z), point(inner.origin)};
}

float Transform::spriteScale() const {
    return std::sqrt(std::sqrt(dot(x, x)) * std::sqrt(dot(y, y)));
}

bool Transform::mirrors() const {
    return dot(x, cross(y, z)) < 0;
}

float Transform::spriteRotation() const {
    const Vec3 right = mirrors() ? x * -1 : x;
    return right.y == 0 && right.x >= 0 ? 0 : math::atan2Degrees(right.y, right.x);
}

} // namespace mote
