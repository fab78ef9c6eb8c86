// Vectors of paths in the coordinates of an effect's own colliders. Included after kernels.hpp, once for each
// instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// The straight paths of one SIMD vector of particles, and their bounding boxes. The boxes have some slack, because
/// `ContactSolver` rounds differently.
struct SweptBoxes {
    static constexpr float reach = 0.5f; ///< Pixels: room for `ContactSolver` to move a newborn off a surface.

    Vectors from;
    Vectors to;
    Floats slack;
    Floats left, right, top, bottom;

    HWY_INLINE SweptBoxes(const Vectors& start, const Vectors& end)
        : from(start), to(end),
          slack((abs(from.x) + abs(from.y) + abs(from.z) + abs(to.x) + abs(to.y) + abs(to.z)) * 2e-6f + reach),
          left(min(from.x, to.x) - slack), right(max(from.x, to.x) + slack), top(min(from.y, to.y) - slack),
          bottom(max(from.y, to.y) + slack) {}

    /// For balls.
    [[nodiscard]] HWY_INLINE SweptBoxes grownBy(Floats radius) const {
        SweptBoxes grown = *this;
        grown.slack = slack + radius;
        grown.left = left - radius;
        grown.right = right + radius;
        grown.top = top - radius;
        grown.bottom = bottom + radius;
        return grown;
    }
};

/// `BirthFrame` for a batch.
class BirthFrames {
public:
    /// A plane in the system's coordinates. Its normal has a length of 1.
    struct Planes {
        Vectors point;
        Vectors normal;
    };

    BirthFrames(const Collide& collide, RawBatch& batch)
        : m_origin(read3(batch, collide.origin)), m_axisX(read3(batch, collide.axisX)),
          m_axisY(read3(batch, collide.axisY)), m_handedness(batch.read(collide.handedness)) {}

    [[nodiscard]] HWY_INLINE Vectors origin(std::size_t i) const { return load(m_origin, i); }

    [[nodiscard]] HWY_INLINE SweptBoxes toEmitter(const Vectors& from, const Vectors& to, std::size_t i) const {
        const Vectors x = load(m_axisX, i);
        const Vectors y = load(m_axisY, i);
        const Vectors start = from - origin(i);
        const Vectors end = to - origin(i);
        const Floats turned = abs(x.x - 1.f) + abs(x.y) + abs(x.z) + abs(y.x) + abs(y.y - 1.f) + abs(y.z) +
                              abs(load(m_handedness, i) - 1.f);
        if (!any(turned > 0.f)) {
            return {start, end};
        }
        const std::array rows = inverse(x, y, axisZ(x, y, i));
        return {{dot(rows[0], start), dot(rows[1], start), dot(rows[2], start)},
                {dot(rows[0], end), dot(rows[1], end), dot(rows[2], end)}};
    }

    [[nodiscard]] HWY_INLINE Planes fromEmitter(const Colliders::Plane& plane, std::size_t i) const {
        const Vectors x = load(m_axisX, i);
        const Vectors y = load(m_axisY, i);
        const Vectors z = axisZ(x, y, i);
        const std::array rows = inverse(x, y, z);
        const Vectors normal = rows[0] * plane.normal.x + rows[1] * plane.normal.y + rows[2] * plane.normal.z;
        return {origin(i) + x * plane.point.x + y * plane.point.y + z * plane.point.z,
                normal * inverseOrZero(length(normal))};
    }

private:
    [[nodiscard]] HWY_INLINE Vectors axisZ(const Vectors& x, const Vectors& y, std::size_t i) const {
        const Vectors normal = cross(x, y);
        return normal * (load(m_handedness, i) * inverseOrZero(sqrt(length(normal))));
    }

    /// The rows of the inverse of the axes.
    [[nodiscard]] HWY_INLINE static std::array<Vectors, 3> inverse(const Vectors& x, const Vectors& y,
                                                                   const Vectors& z) {
        const Vectors normal = cross(x, y);
        const Floats factor = inverseOrZero(dot(normal, z));
        return {cross(y, z) * factor, cross(z, x) * factor, normal * factor};
    }

    RawColumns3 m_origin, m_axisX, m_axisY;
    RawColumn m_handedness;
};

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
