// What the kernels of trails and of ribbons share; included after draw_lanes.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// A point or a direction on screen for each lane.
struct Points {
    Floats x, y;
};

HWY_INLINE Points operator+(const Points& a, const Points& b) {
    return {a.x + b.x, a.y + b.y};
}
HWY_INLINE Points operator-(const Points& a, const Points& b) {
    return {a.x - b.x, a.y - b.y};
}
HWY_INLINE Points operator*(const Points& a, Floats factor) {
    return {a.x * factor, a.y * factor};
}
HWY_INLINE Floats dot(const Points& a, const Points& b) {
    return a.x * b.x + a.y * b.y;
}
HWY_INLINE Floats length(const Points& a) {
    return sqrt(dot(a, a));
}
HWY_INLINE Points select(Mask mask, const Points& yes, const Points& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)};
}
HWY_INLINE Points turnedClockwise(const Points& a) {
    return {-a.y, a.x};
}

using detail::plane::shortestTangent;

/// Whether a segment's two cuts are so far from parallel that it needs `Strip::hasCorners`. They cross if the edge
/// moves farther along the segment than that is long, and the band narrows by that move squared over its width. A band
/// that lies along an axis has no `halfWidth`, and no corners.
HWY_INLINE Mask isCorner(const Points& segment, const Points& changeOfOffset, Floats halfWidth, float tolerance) {
    const Floats span = dot(segment, segment);
    const Floats turn = dot(changeOfOffset, segment);
    const Floats allowed = quickMax(quickMin(span, abs(halfWidth) * tolerance), tolerance * tolerance / 4);
    return (turn * turn > span * allowed) & (abs(halfWidth) > 0.f);
}

/// The bits of `BandJoint::along` and `BandJoint::link`, as a `Strip` has them.
HWY_INLINE Floats alongAndLink(Floats along, Mask isLinked) {
    return fromBits((roundToBits(along * static_cast<float>(BandJoint::wholeFrame)) & 0xffffU) |
                    shiftLeft<16>(roundToBits(select(isLinked, 0.f, static_cast<float>(BandJoint::noLink)))));
}

/// Puts joints on screen with the widths of a vector of particles.
class JointPlacer {
public:
    /// The joint's offset is `axisOffset`, plus `halfWidth` at right angles to the path. One of the two is zero.
    struct Placed {
        Points center;
        Points axisOffset;
        Floats halfWidth;
        Floats zoom; ///< 0 behind the camera.
    };

    HWY_INLINE JointPlacer(const detail::DrawSetup& setup, const detail::DrawColumns& columns, std::size_t i)
        : m_halfWidth(load(columns.size, i) * load(columns.scale[1], i) * (setup.appearance.scale.y / 2)),
          m_toEdge(spread({})), m_setup(setup), m_isTransformed(setup.isTransformed()) {
        if (!std::ranges::all_of(columns.axis, [](RawColumn component) { return component.isAlways(0); })) {
            const Vectors axis = transformedVectors(setup.appearance.transform, load(columns.axis, i));
            const Floats inverse = inverseOrZero(length(axis));
            m_toEdge = axis * (m_halfWidth * inverse);
            m_halfWidth = select(inverse > 0.f, 0.f, m_halfWidth);
        }
    }

    /// Whether `place` reads z.
    [[nodiscard]] HWY_INLINE bool isTransformed() const { return m_isTransformed; }

    /// `position` is in the system's coordinates, and `fade` multiplies the width.
    [[nodiscard]] HWY_INLINE Placed place(const Vectors& position, Floats fade) const {
        const Transform& transform = m_setup.appearance.transform;
        const Vectors point =
            m_isTransformed ? transformedVectors(transform, position) + spread(transform.origin) : position;
        const Vectors toEdge = m_toEdge * fade;
        const Camera* camera = m_setup.camera;
        if (camera == nullptr) {
            return {{point.x, point.y}, {toEdge.x, toEdge.y}, m_halfWidth * fade, 1.f};
        }
        const Floats zoom = zoomAt(*camera, point.z);
        const Points center = Points{point.x, point.y} * zoom;
        const Vectors edge = point + toEdge;
        return {center + Points{camera->center.x, camera->center.y},
                Points{edge.x, edge.y} * zoomAt(*camera, edge.z) - center, m_halfWidth * fade * zoom, zoom};
    }

private:
    Floats m_halfWidth; ///< 0 where there is an axis.
    Vectors m_toEdge;   ///< Along the axis.
    const detail::DrawSetup& m_setup;
    bool m_isTransformed;
};

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
