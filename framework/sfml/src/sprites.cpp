#include "sprites.hpp"

#include "knots.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sprites.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "record_writer.hpp"
#include "sprite_block.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

using detail::Material;

using QuadWriter = RecordWriter<detail::verticesPerQuad * sizeof(sf::Vertex) / sizeof(float)>;
using InstanceWriter = RecordWriter<sizeof(detail::SpriteInstance) / sizeof(float)>;
static_assert(sizeof(Region) == 4 * sizeof(float));

/// The columns that decide the colour.
class Paint {
public:
    Paint(const Material& material, const Slice& slice)
        : m_material(material), m_rgba{slice.read(param::color, 0), slice.read(param::color, 1),
                                       slice.read(param::color, 2), slice.read(param::color, 3)},
          m_additive(material.mixesAdditive ? slice.read(param::additive) : RawColumn{}) {}

    /// The four bytes of an `sf::Color` for each of `count` slots from `first`.
    void pack(std::size_t first, std::size_t count, float* HWY_RESTRICT colors) const {
        const Color tint = m_material.appearance.tint;
        const auto [red, green, blue, alphas] = m_rgba;
        const RawColumn additive = m_additive;
        const float leastAdditive = m_material.additive;
        const Floats cover = 1 - std::clamp(additive.uniform, leastAdditive, 1.f);
        const Floats leastFull = m_material.premultiplyColor ? 0.f : 255.f;
        for (std::size_t i = first; i < first + count; i += lanes) {
            const Floats alpha = unit(load(alphas, i) * tint.a) * 255.f;
            const Floats full = hn::Max(alpha.raw, leastFull.raw);
            const Floats covered =
                alpha * (additive.isUniform() ? cover : 1.f - clamp(load(additive, i), leastAdditive, 1.f));
            store(fromBits(nearest(unit(load(red, i) * tint.r) * full) |
                           shiftLeft<8>(nearest(unit(load(green, i) * tint.g) * full)) |
                           shiftLeft<16>(nearest(unit(load(blue, i) * tint.b) * full)) |
                           shiftLeft<24>(nearest(covered))),
                  colors + (i - first));
        }
    }

private:
    /// Drawing need not give the same bits for NaN everywhere, so it may use the quicker instructions.
    HWY_INLINE static Floats unit(Floats x) { return hn::Min(hn::Max(x.raw, Floats{0.f}.raw), Floats{1.f}.raw); }
    /// Adding 2^23 leaves the whole number in the low bits, and only the top byte's bits above them.
    HWY_INLINE static Bits nearest(Floats x) { return bitsOf(x + 0x1p23f) & 0xffU; }

    const Material& m_material;
    std::array<RawColumn, 4> m_rgba;
    RawColumn m_additive;
};

/// Quicker than `direction`, since drawing need not give the same bits everywhere. Within 2e-7 of the truth.
HWY_INLINE Direction drawnDirection(Floats degrees) {
    const auto sine = [](Floats quarters) HWY_ATTR { // From -1 to 1, by the series of sin(pi/2 x).
        const auto square = (quarters * quarters).raw;
        Floats sum = -3.5988432e-6f;
        for (const float coefficient : {1.6044118e-4f, -4.6817541e-3f, 7.9692626e-2f, -0.64596410f, 1.5707964f}) {
            sum = hn::MulAdd(sum.raw, square, Floats{coefficient}.raw);
        }
        return sum * quarters;
    };
    const Floats turns = degrees * (1.f / 360);
    const Floats quarters = (turns - Floats{hn::Round(turns.raw)}) * 4.f;
    const Floats toRightAngle = 1.f - abs(quarters);
    return {sine(toRightAngle), sine(hn::CopySignToAbs((1.f - abs(toRightAngle)).raw, quarters.raw))};
}

void writeQuads(const Material& material, const SpriteBlock& block, const float* colors, float* records) {
    // The ways from each centre to the bottom right corner, and to the top right one.
    alignas(64) SpriteBlock::Column fallX;
    alignas(64) SpriteBlock::Column fallY;
    alignas(64) SpriteBlock::Column riseX;
    alignas(64) SpriteBlock::Column riseY;
    const RawColumn angle = block.angle;
    const Direction shared = angle.isAlways(0) || !angle.isUniform() ? Direction{1.f, 0.f} : direction(angle.uniform);
    MOTE_FOR_VECTORS (i, block.count) {
        const auto [cos, sin] = angle.isUniform() ? shared : drawnDirection(load(angle.data + i));
        const Floats across = load(&block.halfWidth[i]);
        const Floats down = load(&block.halfHeight[i]);
        store(cos * across - sin * down, &fallX[i]);
        store(sin * across + cos * down, &fallY[i]);
        store(cos * across + sin * down, &riseX[i]);
        store(sin * across - cos * down, &riseY[i]);
    }

    const float* frames = block.frame.data;
    const Region region = material.frames[static_cast<std::size_t>(block.frame.uniform)];
    const Frames sharedFrame{region.position.x, region.position.y, region.size.x, region.size.y};
    const float* xs = block.x;
    const float* ys = block.y;
    QuadWriter::write(block.count, records, [&](std::size_t i, QuadWriter quads) HWY_ATTR {
        const auto [left, top, width, height] = frames != nullptr ? block.framesAt(load(frames + i)) : sharedFrame;
        const Floats right = left + width;
        const Floats bottom = top + height;
        const Floats color = load(colors + i);
        const Floats x = load(xs + i);
        const Floats y = load(ys + i);
        // Six vertices of x, y, colour, u and v: the corners 0, 1, 2, 0, 2, 3, clockwise from the top left.
        const Floats x0 = x - load(&fallX[i]);
        const Floats y0 = y - load(&fallY[i]);
        const Floats x2 = x + load(&fallX[i]);
        const Floats y2 = y + load(&fallY[i]);
        const Floats y3 = y - load(&riseY[i]);
        quads.set(0, x0, y0, color, left);
        quads.set(4, top, x + load(&riseX[i]), y + load(&riseY[i]), color);
        quads.set(8, right, top, x2, y2);
        quads.set(12, color, right, bottom, x0);
        quads.set(16, y0, color, left, top);
        quads.set(20, x2, y2, color, right);
        quads.set(24, bottom, x - load(&riseX[i]), y3, color);
        quads.set(26, y3, color, left, bottom);
    });
}

void writeInstances(const Material& material, const SpriteBlock& block, const float* colors, float* records) {
    const RawColumn angle = block.angle;
    const RawColumn frame = block.frame;
    const auto firstFrame = static_cast<float>(material.firstFrame);
    const float* xs = block.x;
    const float* ys = block.y;
    InstanceWriter::write(block.count, records, [&](std::size_t i, InstanceWriter instances) HWY_ATTR {
        const Floats turns = load(angle, i) * (1.f / 360);
        const Bits turn = roundToBits((turns - round(turns)) * 65536.f) & 0xffffU;
        const Floats halfWidth = load(&block.halfWidth[i]);
        const Floats halfHeight = load(&block.halfHeight[i]);
        instances.set(0, load(xs + i), load(ys + i), halfWidth, halfHeight);
        instances.set(2, halfWidth, halfHeight, load(colors + i),
                      fromBits(turn | shiftLeft<16>(roundToBits(load(frame, i) + firstFrame))));
    });
}

float* writeKeys(const SpriteBlock& block, Sort sort, float* keys) {
    MOTE_FOR_VECTORS (i, block.count) {
        const Floats nearness = block.hasDepth() ? -load(&block.depth[i]) : Floats{0.f};
        keys += storeChosen(sort == Sort::topFirst ? load(block.y + i) : nearness, load(block.ages + i) < 1.f, keys);
    }
    return keys;
}

std::size_t write(const Material& material, const Slice& slice, const detail::SpriteOutput& output) {
    SpriteBlock block{material, slice};
    const Paint paint{material, slice};
    const auto writeRecords = output.asInstances ? writeInstances : writeQuads;
    std::size_t written = 0;
    float* keys = output.keys;
    for (std::size_t first = 0; first < slice.size(); first += SpriteBlock::size) {
        block.shape(first, std::min(SpriteBlock::size, slice.size() - first));
        alignas(64) SpriteBlock::Column colors;
        paint.pack(first, block.count, colors.data());
        if (keys != nullptr) {
            keys = writeKeys(block, output.sort, keys);
        }
        block.closeHoles(colors.data());
        writeRecords(material, block, colors.data(), static_cast<float*>(output.after(written).records));
        written += block.count;
    }
    return written;
}

bool maySee(const Material& material, const Slice& slice, const Bounds& view) {
    SpriteBlock block{material, slice};
    // Most systems that are drawn are in view, which their first few sprites show.
    for (std::size_t first = 0; first < slice.size(); first += block.count) {
        block.shape(first, first == 0 ? columnAlignment : std::min(SpriteBlock::size, slice.size() - first));
        MOTE_FOR_VECTORS (i, block.count) {
            const Floats reach = abs(load(&block.halfWidth[i])) + abs(load(&block.halfHeight[i]));
            const Floats x = load(block.x + i);
            const Floats y = load(block.y + i);
            if (any((load(block.ages + i) < 1.f) & (x + reach >= view.min.x) & (x - reach <= view.max.x) &
                    (y + reach >= view.min.y) & (y - reach <= view.max.y))) {
                return true;
            }
        }
    }
    return false;
}

std::size_t count(const Slice& slice) {
    const float* ages = slice.read(param::normalizedAge).data;
    std::size_t living = 0;
    MOTE_FOR_VECTORS (i, slice.size()) {
        living += countTrue(load(ages + i) < 1.f);
    }
    return living;
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::detail {

std::size_t writeSprites(const Material& material, const Slice& slice, const SpriteOutput& output) {
    if (material.style == Style::oriented) {
        return writeOriented(material, slice, static_cast<sf::Vertex*>(output.records), output.sort, output.keys);
    }
    MOTE_DISPATCH(write, material, slice, output);
}

bool maySeeSprites(const Material& material, const Slice& slice, const Bounds& view) {
    MOTE_DISPATCH(maySee, material, slice, view);
}

std::size_t countLiving(const Slice& slice) {
    MOTE_DISPATCH(count, slice);
}

} // namespace mote::detail
#endif
