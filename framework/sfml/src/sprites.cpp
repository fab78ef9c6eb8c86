#include "sprites.hpp"

#include "knots.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sprites.cpp"
#include "simd/kernels.hpp"

MOTE_KERNELS_BEGIN

using detail::Material;

static_assert(sizeof(sf::Vertex) == 5 * sizeof(float) && sizeof(Region) == 4 * sizeof(float));

HWY_INLINE std::array<Values, 3> readVector(const Slice& slice, Param<Vec3> parameter) {
    return {slice.read(parameter, 0), slice.read(parameter, 1), slice.read(parameter, 2)};
}

HWY_INLINE Vectors spread(Vec3 v) {
    return {v.x, v.y, v.z};
}

HWY_INLINE Vectors mapped(const Transform& transform, const Vectors& v) {
    return spread(transform.x) * v.x + spread(transform.y) * v.y + spread(transform.z) * v.z;
}

struct Frames {
    Floats left, top, width, height;
};

/// A vector of sprites on screen.
struct Quads {
    Floats x, y, depth;
    Floats halfWidth, halfHeight;
    Direction axis; ///< Set for those that face their velocity.
};

/// The columns that decide where sprites are and how large.
class Geometry {
public:
    HWY_INLINE Geometry(const Material& material, const Slice& slice)
        : m_material(material), m_position(readVector(slice, param::position)), m_size(slice.read(param::size)),
          m_scaleX(slice.read(param::scale, 0)), m_scaleY(slice.read(param::scale, 1)),
          m_pick(material.framePick(slice)), m_frame(material.frameAt(m_pick, 0)),
          m_isMapped(material.camera != nullptr || material.appearance.transform != Transform{}) {
        if (faces()) {
            m_velocity = readVector(slice, param::velocity);
            m_streak = slice.read(param::streak);
        }
    }

    [[nodiscard]] HWY_INLINE bool faces() const { return m_material.style == Style::facingVelocity; }

    [[nodiscard]] HWY_INLINE Quads quads(std::size_t i) const {
        const Transform& transform = m_material.appearance.transform;
        Vectors place = load(m_position, i);
        if (m_isMapped) {
            place = mapped(transform, place) + spread(transform.origin);
        }
        Quads quads{place.x, place.y, place.z, {}, {}, {}};
        Floats zoom = 1.f;
        if (const Camera* camera = m_material.camera) {
            zoom = select(place.z >= camera->nearest, camera->focalLength / place.z, 0.f);
            quads.x = camera->center.x + place.x * zoom;
            quads.y = camera->center.y + place.y * zoom;
        }
        const Floats half = load(m_size, i) * zoom * 0.5f;
        quads.halfWidth = half * (load(m_scaleX, i) * m_material.appearance.scale.x);
        quads.halfHeight = half * (load(m_scaleY, i) * m_material.appearance.scale.y);
        if (m_material.keepAspect) {
            const Frames frame = frames(i);
            quads.halfHeight = quads.halfHeight * (frame.height / frame.width);
        }
        if (faces()) {
            Vectors velocity = mapped(transform, load(m_velocity, i));
            if (m_material.camera != nullptr) {
                velocity = (velocity - place * (velocity.z * inverseOrZero(place.z))) * zoom;
            }
            const Floats speed = sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
            const Floats inverse = inverseOrZero(speed);
            const Floats halfStreak = load(m_streak, i) * 0.5f;
            quads.axis = {select(inverse > 0.f, velocity.x * inverse, 1.f), velocity.y * inverse};
            quads.halfWidth = quads.halfWidth + speed * halfStreak * sign(quads.halfWidth);
            quads.x = quads.x - velocity.x * halfStreak;
            quads.y = quads.y - velocity.y * halfStreak;
        }
        return quads;
    }

    [[nodiscard]] HWY_INLINE Frames frames(std::size_t i) const {
        if (m_pick.values.isUniform()) {
            return {m_frame.position.x, m_frame.position.y, m_frame.size.x, m_frame.size.y};
        }
        const auto last = static_cast<float>(m_material.frames.size() - 1);
        const Bits index =
            shiftLeft<2>(roundToBits(floor(clamp(load(m_pick.values, i) * m_pick.factor + m_pick.offset, 0.f, last))));
        const float* table = &m_material.frames[0].position.x;
        return {gather(table, index), gather(table, index + 1U), gather(table, index + 2U), gather(table, index + 3U)};
    }

private:
    const Material& m_material;
    std::array<Values, 3> m_position;
    std::array<Values, 3> m_velocity;
    Values m_size, m_scaleX, m_scaleY, m_streak;
    Material::FramePick m_pick;
    Region m_frame; ///< If all share one.
    bool m_isMapped;
};

/// The columns that decide the colour.
class Paint {
public:
    HWY_INLINE Paint(const Material& material, const Slice& slice)
        : m_material(material), m_rgba{slice.read(param::color, 0), slice.read(param::color, 1),
                                       slice.read(param::color, 2), slice.read(param::color, 3)},
          m_additive(material.mixesAdditive ? slice.read(param::additive) : Values{}) {}

    /// The four bytes of an `sf::Color`.
    [[nodiscard]] HWY_INLINE Floats packed(std::size_t i) const {
        const Color& tint = m_material.appearance.tint;
        const Floats alpha = unit(load(m_rgba[3], i) * tint.a) * 255.f;
        const Floats full = m_material.premultiplyColor ? alpha : Floats{255.f};
        const Floats cover = m_additive.isAlways(0) ? Floats{1 - m_material.additive}
                                                    : 1.f - clamp(load(m_additive, i), m_material.additive, 1.f);
        return fromBits(roundToBits(unit(load(m_rgba[0], i) * tint.r) * full) |
                        shiftLeft<8>(roundToBits(unit(load(m_rgba[1], i) * tint.g) * full)) |
                        shiftLeft<16>(roundToBits(unit(load(m_rgba[2], i) * tint.b) * full)) |
                        shiftLeft<24>(roundToBits(alpha * cover)));
    }

private:
    /// Drawing need not give the same bits for NaN everywhere, so it may use the quicker instructions.
    HWY_INLINE static Floats unit(Floats x) { return hn::Min(hn::Max(x.raw, Floats{0.f}.raw), Floats{1.f}.raw); }

    const Material& m_material;
    std::array<Values, 4> m_rgba;
    Values m_additive;
};

/// Sprites between the vector code that works them out and the loop that writes those alive.
struct Staging {
    static constexpr std::size_t size = 64;

    /// For each corner, clockwise from the top left: x, y, colour and u of each sprite, which start a vertex.
    std::array<std::array<float, 4 * size>, 4> corners;
    std::array<float, size> top;
    std::array<float, size> bottom;

    HWY_INLINE void setCorner(std::size_t corner, std::size_t k, Floats x, Floats y, Floats color, Floats u) {
        hn::StoreInterleaved4(x.raw, y.raw, color.raw, u.raw, FloatTag{}, &corners[corner][4 * k]);
    }

    HWY_INLINE sf::Vertex* flush(std::span<const float> ages, sf::Vertex* vertices) const {
        std::array<float, size + lanes> living; // Indices, as bits.
        std::size_t count = 0;
        MOTE_FOR_VECTORS (i, ages.size()) {
            count += storeChosen(fromBits(hn::Iota(BitsTag{}, i)), load(&ages[i]) < 1.f, &living[count]);
        }
        constexpr std::array<std::size_t, detail::verticesPerQuad> order{0, 1, 2, 0, 2, 3};
        for (const float sprite : std::span{living}.first(count)) {
            const std::size_t k = std::bit_cast<std::uint32_t>(sprite);
            const std::array v{top[k], bottom[k]};
            for (const std::size_t corner : order) {
                std::memcpy(static_cast<void*>(vertices), &corners[corner][4 * k], 4 * sizeof(float));
                (vertices++)->texCoords.y = v[corner / 2];
            }
        }
        return vertices;
    }
};

/// A large batch of vertices does not stay in cache, so ask for it while there is arithmetic to do. The address may lie
/// past the end, so it is no pointer until then.
HWY_INLINE void prefetchQuads(const sf::Vertex* vertices, std::size_t firstQuad) {
    constexpr std::size_t quadBytes = detail::verticesPerQuad * sizeof(sf::Vertex);
    const std::uintptr_t first = std::bit_cast<std::uintptr_t>(vertices) + firstQuad * quadBytes;
    for (std::size_t offset = 0; offset < lanes * quadBytes; offset += 64) {
        hwy::Prefetch(std::bit_cast<const char*>(first + offset));
    }
}

std::size_t write(const Material& material, const Slice& slice, sf::Vertex* vertices, Sort sort, float* keys) {
    const Geometry geometry{material, slice};
    const Paint paint{material, slice};
    const float* ages = slice.read(param::normalizedAge).column;
    const Values angles = slice.read(param::angle);
    const float grid = slice.read(param::pixelSnap)[0];
    const float angleOffset = material.appearance.angleOffset;
    const float angleFactor = material.appearance.angleFactor;
    const Direction sharedTurn = direction(angleOffset + angleFactor * angles.uniform);

    Staging staging;
    sf::Vertex* next = vertices;
    MOTE_FOR_VECTORS (i, slice.size()) {
        prefetchQuads(next, i % Staging::size);
        Quads quad = geometry.quads(i);
        Direction turn = sharedTurn;
        if (!angles.isUniform()) {
            turn = direction(angleOffset + angleFactor * load(angles.column + i));
        }
        if (geometry.faces()) {
            turn = {turn.cos * quad.axis.cos - turn.sin * quad.axis.sin,
                    turn.sin * quad.axis.cos + turn.cos * quad.axis.sin};
        }
        // The ways from the centre to the bottom right corner and to the top right one.
        const Floats fallX = turn.cos * quad.halfWidth - turn.sin * quad.halfHeight;
        const Floats fallY = turn.sin * quad.halfWidth + turn.cos * quad.halfHeight;
        const Floats riseX = turn.cos * quad.halfWidth + turn.sin * quad.halfHeight;
        const Floats riseY = turn.sin * quad.halfWidth - turn.cos * quad.halfHeight;
        if (grid > 0) {
            quad.x = round((quad.x - fallX) / grid) * grid + fallX;
            quad.y = round((quad.y - fallY) / grid) * grid + fallY;
        }

        const std::size_t k = i % Staging::size;
        const Frames frame = geometry.frames(i);
        const Floats color = paint.packed(i);
        staging.setCorner(0, k, quad.x - fallX, quad.y - fallY, color, frame.left);
        staging.setCorner(1, k, quad.x + riseX, quad.y + riseY, color, frame.left + frame.width);
        staging.setCorner(2, k, quad.x + fallX, quad.y + fallY, color, frame.left + frame.width);
        staging.setCorner(3, k, quad.x - riseX, quad.y - riseY, color, frame.left);
        store(frame.top, &staging.top[k]);
        store(frame.top + frame.height, &staging.bottom[k]);

        if (keys != nullptr) {
            keys += storeChosen(sort == Sort::topFirst ? quad.y : -quad.depth, load(ages + i) < 1.f, keys);
        }
        if (k + lanes == Staging::size || i + lanes == slice.size()) {
            next = staging.flush({ages + i - k, k + lanes}, next);
        }
    }
    return static_cast<std::size_t>(next - vertices) / detail::verticesPerQuad;
}

bool maySee(const Material& material, const Slice& slice, const Bounds& view) {
    const Geometry geometry{material, slice};
    const float* ages = slice.read(param::normalizedAge).column;
    const float grid = slice.read(param::pixelSnap)[0];
    MOTE_FOR_VECTORS (i, slice.size()) {
        const Quads quad = geometry.quads(i);
        const Floats reach = abs(quad.halfWidth) + abs(quad.halfHeight) + grid;
        if (any((load(ages + i) < 1.f) & (quad.x + reach >= view.min.x) & (quad.x - reach <= view.max.x) &
                (quad.y + reach >= view.min.y) & (quad.y - reach <= view.max.y))) {
            return true;
        }
    }
    return false;
}

std::size_t count(const Slice& slice) {
    const float* ages = slice.read(param::normalizedAge).column;
    std::size_t living = 0;
    MOTE_FOR_VECTORS (i, slice.size()) {
        living += countTrue(load(ages + i) < 1.f);
    }
    return living;
}

MOTE_KERNELS_END

#if HWY_ONCE
namespace mote::detail {

std::size_t writeSprites(const Material& material, const Slice& slice, sf::Vertex* vertices, Sort sort, float* keys) {
    if (material.style == Style::oriented) {
        return writeOriented(material, slice, vertices, sort, keys);
    }
    MOTE_DISPATCH(write, material, slice, vertices, sort, keys);
}

bool maySeeSprites(const Material& material, const Slice& slice, const Bounds& view) {
    MOTE_DISPATCH(maySee, material, slice, view);
}

std::size_t countLiving(const Slice& slice) {
    MOTE_DISPATCH(count, slice);
}

} // namespace mote::detail
#endif
