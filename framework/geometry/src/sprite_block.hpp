// Works out a block of sprites on screen; included after kernels.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// A part of the texture for each lane.
struct Frames {
    Floats left, top, width, height;
};

/// The place, size, angle and frame on screen of up to `size` sprites of a slice. Each step is one short loop over
/// columns that stay in the first-level cache, so a step that a system does not need costs nothing.
class SpriteBlock {
public:
    static constexpr std::size_t size = 256;
    using Column = std::array<float, size + columnAlignment>;

    SpriteBlock(const detail::DrawSetup& setup, const Slice& slice)
        : grid(slice.read(param::pixelSnap)[0]), m_setup(setup), m_slice(slice),
          m_ages(slice.read(param::normalizedAge).data),
          m_position{slice.read(param::position, 0), slice.read(param::position, 1)}, m_size(slice.read(param::size)),
          m_scale{slice.read(param::scale, 0), slice.read(param::scale, 1)}, m_angle(slice.read(param::angle)),
          m_pick(setup.framePick(slice)),
          m_isTransformed(setup.camera != nullptr || setup.appearance.transform != Transform{}) {
        if (m_isTransformed) {
            m_position[2] = slice.read(param::position, 2);
        }
    }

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
        ages = m_ages + first;
        x = m_position[0].data + first;
        y = m_position[1].data + first;
        computeAngles();
        if (m_isTransformed) {
            project();
        }
        if (m_setup.style == Style::facingVelocity) {
            faceVelocity();
        }
        if (grid > 0) {
            snap();
        }
    }

    /// Removes the dead particles from the block's columns and from `colors`, keeping the order of the living.
    void closeHoles(float* colors) {
        std::size_t living = 0;
        MOTE_FOR_VECTORS (i, count) {
            living += countTrue(load(ages + i) < 1.f);
        }
        // Holes at the end, such as the padding, need only be left out.
        if (std::all_of(ages + living, ages + count, [](float age) { return age >= 1; })) {
            count = living;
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
        store(0.f, &m_frame[living]);
        count = living;
        x = m_x.data();
        y = m_y.data();
        angle.data = angles != nullptr ? m_finalAngle.data() : nullptr;
    }

    [[nodiscard]] HWY_INLINE Frames framesAt(Floats index) const {
        const Bits first = shiftLeft<2>(roundToBits(index));
        const float* table = &m_setup.frames[0].position.x;
        return {gather(table, first), gather(table, first + 1U), gather(table, first + 2U), gather(table, first + 3U)};
    }

    [[nodiscard]] bool hasDepth() const { return m_isTransformed; }

    const float grid; ///< `param::pixelSnap`.
    std::size_t count = 0;
    const float* ages = nullptr;
    const float* x = nullptr;
    const float* y = nullptr;
    RawColumn angle; ///< Degrees.
    RawColumn frame; ///< An index into `DrawSetup::frames`.
    alignas(64) Column halfWidth, halfHeight, depth;

private:
    /// The part of a slice's column that belongs to this block.
    [[nodiscard]] HWY_INLINE RawColumn inBlock(RawColumn all) const {
        return all.isUniform() ? all : RawColumn{all.data + m_first};
    }

    void pickFrames() {
        if (m_pick.values.isUniform()) {
            frame = {nullptr, static_cast<float>(m_setup.frameIndex(m_pick, 0))};
            return;
        }
        const auto [values, factor, offset] = m_pick;
        const float* picks = inBlock(values).data;
        const auto last = static_cast<float>(m_setup.frames.size() - 1);
        MOTE_FOR_VECTORS (i, count) {
            store(floor(clamp(load(picks + i) * factor + offset, 0.f, last)), &m_frame[i]);
        }
        frame = {m_frame.data()};
    }

    void computeSizes() {
        Vec2 half{m_setup.appearance.scale.x / 2, m_setup.appearance.scale.y / 2};
        if (m_setup.keepAspect && frame.isUniform()) {
            half.y *= m_setup.aspectOf(m_setup.frames[static_cast<std::size_t>(frame.uniform)]);
        }
        const RawColumn sizes = inBlock(m_size);
        const RawColumn scaleX = inBlock(m_scale[0]);
        const RawColumn scaleY = inBlock(m_scale[1]);
        MOTE_FOR_VECTORS (i, count) {
            store(load(sizes, i) * (load(scaleX, i) * half.x), &halfWidth[i]);
            store(load(sizes, i) * (load(scaleY, i) * half.y), &halfHeight[i]);
        }
        MOTE_FOR_VECTORS (i, m_setup.keepAspect && !frame.isUniform() ? count : 0) {
            const Frames frames = framesAt(load(&m_frame[i]));
            store(load(&halfHeight[i]) * ((frames.height + m_setup.trim.y) / (frames.width + m_setup.trim.x)),
                  &halfHeight[i]);
        }
    }

    void computeAngles() {
        const float offset = m_setup.appearance.angleOffset;
        const float factor = m_setup.appearance.angleFactor;
        angle = inBlock(m_angle);
        angle.uniform = offset + factor * angle.uniform;
        if (!angle.isUniform() && (offset != 0 || factor != 1)) {
            MOTE_FOR_VECTORS (i, count) {
                store(offset + factor * load(angle.data + i), &m_finalAngle[i]);
            }
            angle = {m_finalAngle.data()};
        }
    }

    [[nodiscard]] HWY_INLINE static Vectors transformed(const Transform& by, const Vectors& v) {
        const auto spread = [](Vec3 axis) HWY_ATTR { return Vectors{axis.x, axis.y, axis.z}; };
        return spread(by.x) * v.x + spread(by.y) * v.y + spread(by.z) * v.z;
    }

    /// Applies the system's transform to the positions, and then any camera to the positions and sizes.
    void project() {
        const Transform transform = m_setup.appearance.transform;
        const std::array position{inBlock(m_position[0]), inBlock(m_position[1]), inBlock(m_position[2])};
        MOTE_FOR_VECTORS (i, count) {
            const Vec3 origin = transform.origin;
            store(transformed(transform, load(position, i)) + Vectors{origin.x, origin.y, origin.z},
                  {m_x.data(), m_y.data(), depth.data()}, i);
        }
        x = m_x.data();
        y = m_y.data();
        if (m_setup.camera == nullptr) {
            return;
        }
        const Camera camera = *m_setup.camera;
        MOTE_FOR_VECTORS (i, count) {
            const Floats zoom = zoomAt(camera, i);
            store(camera.center.x + load(x + i) * zoom, &m_x[i]);
            store(camera.center.y + load(y + i) * zoom, &m_y[i]);
            store(load(&halfWidth[i]) * zoom, &halfWidth[i]);
            store(load(&halfHeight[i]) * zoom, &halfHeight[i]);
        }
    }

    [[nodiscard]] HWY_INLINE Floats zoomAt(const Camera& camera, std::size_t i) const {
        return select(load(&depth[i]) >= camera.nearest, camera.focalLength / load(&depth[i]), 0.f);
    }

    /// Turns each sprite along its velocity on screen, and stretches it back along its streak.
    void faceVelocity() {
        const Transform transform = m_setup.appearance.transform;
        const std::array velocities{inBlock(m_slice.seenVelocity(0)), inBlock(m_slice.seenVelocity(1)),
                                    inBlock(m_slice.seenVelocity(2))};
        const RawColumn streak = inBlock(m_slice.read(param::streak));
        const Camera* camera = m_setup.camera;
        MOTE_FOR_VECTORS (i, count) {
            Vectors velocity = m_isTransformed ? transformed(transform, load(velocities, i)) : load(velocities, i);
            if (camera != nullptr) { // What moves away also moves towards the centre.
                const Floats receding = velocity.z * inverseOrZero(load(&depth[i]));
                velocity = velocity * zoomAt(*camera, i) -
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
        MOTE_FOR_VECTORS (i, count) {
            const auto [cos, sin] = direction(load(angle, i));
            const Floats bottomRightX = cos * load(&halfWidth[i]) - sin * load(&halfHeight[i]);
            const Floats bottomRightY = sin * load(&halfWidth[i]) + cos * load(&halfHeight[i]);
            store(round((load(x + i) - bottomRightX) / grid) * grid + bottomRightX, &m_x[i]);
            store(round((load(y + i) - bottomRightY) / grid) * grid + bottomRightY, &m_y[i]);
        }
        x = m_x.data();
        y = m_y.data();
    }

    const detail::DrawSetup& m_setup;
    const Slice& m_slice;
    const float* m_ages;
    std::array<RawColumn, 3> m_position;
    RawColumn m_size;
    std::array<RawColumn, 2> m_scale;
    RawColumn m_angle;
    detail::DrawSetup::FramePick m_pick;
    bool m_isTransformed;
    std::size_t m_first = 0;
    alignas(64) Column m_x, m_y, m_finalAngle, m_frame;
};

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
