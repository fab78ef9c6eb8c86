// Works out a block of sprites on screen; included after draw_lanes.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// A part of the texture for each lane.
struct Frames {
    Floats left, top, width, height;
};

HWY_INLINE Frames framesAt(const detail::DrawSetup& setup, Floats index) {
    const Bits first = shiftLeft<2>(roundToBits(index));
    const float* table = &setup.frames[0].position.x;
    return {gather(table, first), gather(table, first + 1U), gather(table, first + 2U), gather(table, first + 3U)};
}

/// Sprites on screen, with no holes.
struct ScreenSprites {
    std::size_t count;
    const float* x;
    const float* y;
    const float* halfWidth;
    const float* halfHeight;
    const float* color; ///< The bits of a `VertexColor`.
    RawColumn angle;    ///< Degrees.
    RawColumn frame;    ///< An index into `DrawSetup::frames`, up to the end of the last vector.
};

/// The place, size, angle and frame on screen of up to `size` sprites. Each step is one short loop over
/// columns that stay in the first-level cache, so a step that a system does not need costs nothing.
class SpriteBlock {
public:
    static constexpr std::size_t size = detail::spritesPerBlock;
    using Column = std::array<float, size + columnAlignment>;

    SpriteBlock(const detail::DrawSetup& setup, const detail::DrawColumns& columns)
        : m_setup(setup), m_columns(columns), m_isTransformed(setup.isTransformed()) {}

    /// Sets only `frame`, `halfWidth` and `halfHeight`, for `length` particles from the index `first`, with no camera.
    void measure(std::size_t first, std::size_t length) {
        m_first = first;
        count = length;
        pickFrames();
        computeSizes();
    }

    /// Sets every public column, for `length` particles from the index `first`.
    void place(std::size_t first, std::size_t length) {
        measure(first, length);
        x = m_columns.position[0].data + first;
        y = m_columns.position[1].data + first;
        computeAngles();
        if (m_isTransformed) {
            project();
        }
        if (m_setup.style == Style::facingVelocity) {
            faceVelocity();
        }
        if (!m_columns.pixelSnap.isAlways(0)) {
            snap();
        }
    }

    /// Removes the dead particles from the block's columns and from `colors`, keeping the order of the living.
    void closeHoles(float* colors) {
        if (m_columns.normalizedAge == nullptr) {
            return;
        }
        const float* ages = m_columns.normalizedAge + m_first;
        // Holes at the end, such as the padding, need only be left out.
        while (count > 0 && ages[count - 1] >= 1) {
            --count;
        }
        if (!hasHoles(ages)) {
            return;
        }
        const auto [xs, ys, angles, frames, alive] = std::array{x, y, angle.data, frame.data, ages};
        std::size_t kept = 0;
        MOTE_FOR_VECTORS (i, count) {
            const Chosen chosen{load(alive + i) < 1.f};
            chosen.store(load(xs + i), &m_x[kept]);
            chosen.store(load(ys + i), &m_y[kept]);
            chosen.store(load(&halfWidth[i]), &halfWidth[kept]);
            chosen.store(load(&halfHeight[i]), &halfHeight[kept]);
            chosen.store(load(colors + i), colors + kept);
            if (angles != nullptr) {
                chosen.store(load(angles + i), &m_finalAngle[kept]);
            }
            if (frames != nullptr) {
                chosen.store(load(frames + i), &m_frame[kept]);
            }
            kept += chosen.count();
        }
        // The lanes past the last sprite have their frames looked up too, so they must be valid.
        store(0.f, &m_frame[kept]);
        count = kept;
        x = m_x.data();
        y = m_y.data();
        angle.data = angles != nullptr ? m_finalAngle.data() : nullptr;
    }

    /// Before `closeHoles`.
    [[nodiscard]] HWY_INLINE Mask living(std::size_t i) const { return HWY_NAMESPACE::living(m_columns, m_first + i); }
    /// After `closeHoles`.
    [[nodiscard]] ScreenSprites sprites(const float* colors) const {
        return {count, x, y, halfWidth.data(), halfHeight.data(), colors, angle, frame};
    }
    [[nodiscard]] bool hasDepth() const { return m_isTransformed; }

    std::size_t count = 0;
    const float* x = nullptr;
    const float* y = nullptr;
    RawColumn angle; ///< Degrees.
    RawColumn frame; ///< An index into `DrawSetup::frames`.
    alignas(64) Column halfWidth, halfHeight, depth;

private:
    /// The part of a column that belongs to this block.
    [[nodiscard]] HWY_INLINE RawColumn inBlock(RawColumn all) const {
        return all.isUniform() ? all : RawColumn{all.data + m_first};
    }

    [[nodiscard]] HWY_INLINE std::array<RawColumn, 3> inBlock(const std::array<RawColumn, 3>& all) const {
        return {inBlock(all[0]), inBlock(all[1]), inBlock(all[2])};
    }

    [[nodiscard]] HWY_INLINE bool hasHoles(const float* ages) const {
        MOTE_FOR_VECTORS (i, count) {
            if (any((laneNumbers() < static_cast<float>(count - i)) & !(load(ages + i) < 1.f))) {
                return true;
            }
        }
        return false;
    }

    void pickFrames() {
        const RawColumn values = inBlock(m_columns.frame);
        if (values.isUniform()) {
            frame = {nullptr, hn::GetLane(frameIndices(m_setup, values.uniform).raw)};
            return;
        }
        MOTE_FOR_VECTORS (i, count) {
            store(frameIndices(m_setup, load(values.data + i)), &m_frame[i]);
        }
        frame = {m_frame.data()};
    }

    void computeSizes() {
        Vec2 half{m_setup.appearance.scale.x / 2, m_setup.appearance.scale.y / 2};
        if (m_setup.keepAspect && frame.isUniform()) {
            half.y *= m_setup.aspectOf(m_setup.frames[static_cast<std::size_t>(frame.uniform)]);
        }
        const RawColumn sizes = inBlock(m_columns.size);
        const RawColumn scaleX = inBlock(m_columns.scale[0]);
        const RawColumn scaleY = inBlock(m_columns.scale[1]);
        MOTE_FOR_VECTORS (i, count) {
            const Floats sizeHere = load(sizes, i);
            store(sizeHere * (load(scaleX, i) * half.x), &halfWidth[i]);
            store(sizeHere * (load(scaleY, i) * half.y), &halfHeight[i]);
        }
        MOTE_FOR_VECTORS (i, m_setup.keepAspect && !frame.isUniform() ? count : 0) {
            const Frames frames = framesAt(m_setup, load(&m_frame[i]));
            store(load(&halfHeight[i]) * ((frames.height + m_setup.trim.y) / (frames.width + m_setup.trim.x)),
                  &halfHeight[i]);
        }
    }

    void computeAngles() {
        const float offset = m_setup.appearance.angleOffset;
        const float factor = m_setup.appearance.angleFactor;
        angle = inBlock(m_columns.angle);
        angle.uniform = offset + factor * angle.uniform;
        if (!angle.isUniform() && (offset != 0 || factor != 1)) {
            MOTE_FOR_VECTORS (i, count) {
                store(offset + factor * load(angle.data + i), &m_finalAngle[i]);
            }
            angle = {m_finalAngle.data()};
        }
    }

    /// Applies the system's transform to the positions, and then any camera to the positions and sizes.
    void project() {
        const Transform transform = m_setup.appearance.transform;
        const std::array position = inBlock(m_columns.position);
        MOTE_FOR_VECTORS (i, count) {
            store(transformedVectors(transform, load(position, i)) + spread(transform.origin),
                  {m_x.data(), m_y.data(), depth.data()}, i);
        }
        x = m_x.data();
        y = m_y.data();
        if (m_setup.camera == nullptr) {
            return;
        }
        const Camera camera = *m_setup.camera;
        MOTE_FOR_VECTORS (i, count) {
            const Floats zoom = zoomAt(camera, load(&depth[i]));
            store(camera.center.x + load(x + i) * zoom, &m_x[i]);
            store(camera.center.y + load(y + i) * zoom, &m_y[i]);
            store(load(&halfWidth[i]) * zoom, &halfWidth[i]);
            store(load(&halfHeight[i]) * zoom, &halfHeight[i]);
        }
    }

    /// Turns each sprite along its velocity on screen, and stretches it back along its streak.
    void faceVelocity() {
        const Transform transform = m_setup.appearance.transform;
        const std::array velocities = inBlock(m_columns.seenVelocity);
        const RawColumn streak = inBlock(m_columns.streak);
        const Camera* camera = m_setup.camera;
        MOTE_FOR_VECTORS (i, count) {
            Vectors velocity =
                m_isTransformed ? transformedVectors(transform, load(velocities, i)) : load(velocities, i);
            if (camera != nullptr) { // What moves away also moves towards the centre.
                const Floats receding = velocity.z * inverseOrZero(load(&depth[i]));
                velocity = velocity * zoomAt(*camera, load(&depth[i])) -
                           Vectors{load(x + i) - camera->center.x, load(y + i) - camera->center.y, 0.f} * receding;
            }
            const Floats halfStreak = load(streak, i) * 0.5f;
            const Floats half = load(&halfWidth[i]);
            store(half + sqrt(velocity.x * velocity.x + velocity.y * velocity.y) * halfStreak * sign(half),
                  &halfWidth[i]);
            store(load(x + i) - velocity.x * halfStreak, &m_x[i]);
            store(load(y + i) - velocity.y * halfStreak, &m_y[i]);
            store(load(angle, i) + atan2(velocity.y, velocity.x), &m_finalAngle[i]);
        }
        x = m_x.data();
        y = m_y.data();
        angle = {m_finalAngle.data()};
    }

    /// Moves each sprite so that its top left corner is on the grid.
    void snap() {
        const RawColumn grids = inBlock(m_columns.pixelSnap);
        MOTE_FOR_VECTORS (i, count) {
            const Floats grid = load(grids, i);
            const auto snapped = [grid](Floats center, Floats toBottomRight) HWY_ATTR {
                return select(grid > 0.f, round((center - toBottomRight) / grid) * grid + toBottomRight, center);
            };
            const auto [cos, sin] = direction(load(angle, i));
            store(snapped(load(x + i), cos * load(&halfWidth[i]) - sin * load(&halfHeight[i])), &m_x[i]);
            store(snapped(load(y + i), sin * load(&halfWidth[i]) + cos * load(&halfHeight[i])), &m_y[i]);
        }
        x = m_x.data();
        y = m_y.data();
    }

    const detail::DrawSetup& m_setup;
    const detail::DrawColumns& m_columns;
    bool m_isTransformed;
    std::size_t m_first = 0;
    alignas(64) Column m_x, m_y, m_finalAngle, m_frame;
};

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
