#include "sprites.hpp"

#include "oriented_sprites.hpp"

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

using detail::DrawSetup;

using QuadWriter = RecordWriter<detail::verticesPerQuad * sizeof(Vertex) / sizeof(float)>;
using InstanceWriter = RecordWriter<sizeof(SpriteInstance) / sizeof(float)>;
static_assert(sizeof(Region) == 4 * sizeof(float));

/// Turns a slice's colours into vertex colours: tinted, clamped, premultiplied, and with `param::additive` mixed in.
class ColorPacker {
public:
    ColorPacker(const DrawSetup& setup, const Slice& slice)
        : m_setup(setup), m_rgba{slice.read(param::color, 0), slice.read(param::color, 1), slice.read(param::color, 2),
                                 slice.read(param::color, 3)},
          m_additive(setup.mixesAdditive ? slice.read(param::additive) : RawColumn{}) {}

    /// Writes the bits of a `VertexColor` for each of `count` particles from the index `first`.
    void pack(std::size_t first, std::size_t count, float* HWY_RESTRICT colors) const {
        const Color tint = m_setup.appearance.tint;
        const auto [red, green, blue, alphas] = m_rgba;
        const RawColumn additive = m_additive;
        const float leastAdditive = m_setup.leastAdditive;
        const Floats sharedOpacity = 1 - std::clamp(additive.uniform, leastAdditive, 1.f);
        const Floats leastFactor = m_setup.premultiplyColor ? 0.f : 255.f;
        for (std::size_t i = first; i < first + count; i += lanes) {
            const Floats alpha = unit(load(alphas, i) * tint.a) * 255.f;
            const Floats factor = hn::Max(alpha.raw, leastFactor.raw);
            const Floats opacity =
                alpha * (additive.isUniform() ? sharedOpacity : 1.f - clamp(load(additive, i), leastAdditive, 1.f));
            store(fromBits(nearest(unit(load(red, i) * tint.r) * factor) |
                           shiftLeft<8>(nearest(unit(load(green, i) * tint.g) * factor)) |
                           shiftLeft<16>(nearest(unit(load(blue, i) * tint.b) * factor)) |
                           shiftLeft<24>(nearest(opacity))),
                  colors + (i - first));
        }
    }

private:
    /// Clamps to 0..1 with the quickest instructions, which differ between CPUs for NaN. Drawing can allow that.
    HWY_INLINE static Floats unit(Floats x) { return hn::Min(hn::Max(x.raw, Floats{0.f}.raw), Floats{1.f}.raw); }
    /// Rounds 0..255 to a byte. Adding 2^23 leaves the nearest whole number in the low bits of the float.
    HWY_INLINE static Bits nearest(Floats x) { return bitsOf(x + 0x1p23f) & 0xffU; }

    const DrawSetup& m_setup;
    std::array<RawColumn, 4> m_rgba;
    RawColumn m_additive;
};

/// The cosine and sine of an angle, within 2e-7. It is quicker than `direction`, and its bits may differ between CPUs.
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

void writeQuads(const DrawSetup& setup, const SpriteBlock& block, const float* colors, float* records) {
    // The offsets from each centre to the bottom right corner, and to the top right one.
    alignas(64) SpriteBlock::Column bottomRightX;
    alignas(64) SpriteBlock::Column bottomRightY;
    alignas(64) SpriteBlock::Column topRightX;
    alignas(64) SpriteBlock::Column topRightY;
    const RawColumn angle = block.angle;
    const Direction shared = angle.isAlways(0) || !angle.isUniform() ? Direction{1.f, 0.f} : direction(angle.uniform);
    MOTE_FOR_VECTORS (i, block.count) {
        const auto [cos, sin] = angle.isUniform() ? shared : drawnDirection(load(angle.data + i));
        const Floats across = load(&block.halfWidth[i]);
        const Floats down = load(&block.halfHeight[i]);
        store(cos * across - sin * down, &bottomRightX[i]);
        store(sin * across + cos * down, &bottomRightY[i]);
        store(cos * across + sin * down, &topRightX[i]);
        store(sin * across - cos * down, &topRightY[i]);
    }

    const float* frames = block.frame.data;
    const Region region = setup.frames[static_cast<std::size_t>(block.frame.uniform)];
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
        const Floats x0 = x - load(&bottomRightX[i]);
        const Floats y0 = y - load(&bottomRightY[i]);
        const Floats x2 = x + load(&bottomRightX[i]);
        const Floats y2 = y + load(&bottomRightY[i]);
        const Floats y3 = y - load(&topRightY[i]);
        quads.set(0, x0, y0, color, left);
        quads.set(4, top, x + load(&topRightX[i]), y + load(&topRightY[i]), color);
        quads.set(8, right, top, x2, y2);
        quads.set(12, color, right, bottom, x0);
        quads.set(16, y0, color, left, top);
        quads.set(20, x2, y2, color, right);
        quads.set(24, bottom, x - load(&topRightX[i]), y3, color);
        quads.set(26, y3, color, left, bottom);
    });
}

void writeInstances(const DrawSetup& setup, const SpriteBlock& block, const float* colors, float* records) {
    const RawColumn angle = block.angle;
    const RawColumn frame = block.frame;
    const auto firstFrame = static_cast<float>(setup.firstFrame);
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

std::size_t write(const DrawSetup& setup, const Slice& slice, const detail::SpriteOutput& output) {
    SpriteBlock block{setup, slice};
    const ColorPacker packer{setup, slice};
    const auto writeRecords = output.asInstances ? writeInstances : writeQuads;
    std::size_t written = 0;
    float* keys = output.keys;
    for (std::size_t first = 0; first < slice.size(); first += SpriteBlock::size) {
        block.place(first, std::min(SpriteBlock::size, slice.size() - first));
        alignas(64) SpriteBlock::Column colors;
        packer.pack(first, block.count, colors.data());
        if (keys != nullptr) {
            keys = writeKeys(block, output.sort, keys);
        }
        block.closeHoles(colors.data());
        writeRecords(setup, block, colors.data(), static_cast<float*>(output.after(written).records));
        written += block.count;
    }
    return written;
}

std::size_t writeOriented(const DrawSetup& setup, const Slice& slice, const detail::SpriteOutput& output) {
    SpriteBlock block{setup, slice};
    const ColorPacker packer{setup, slice};
    std::size_t written = 0;
    for (std::size_t first = 0; first < slice.size(); first += SpriteBlock::size) {
        block.measure(first, std::min(SpriteBlock::size, slice.size() - first));
        alignas(64) SpriteBlock::Column colors;
        packer.pack(first, block.count, colors.data());
        written += detail::writeOrientedSprites(
            setup, slice,
            {first, block.count, block.halfWidth.data(), block.halfHeight.data(), block.frame, colors.data()},
            output.after(written));
    }
    return written;
}

bool maySee(const DrawSetup& setup, const Slice& slice, const Bounds& view) {
    SpriteBlock block{setup, slice};
    // Most systems that are drawn are in view, which their first few sprites show.
    for (std::size_t first = 0; first < slice.size(); first += block.count) {
        block.place(first, first == 0 ? columnAlignment : std::min(SpriteBlock::size, slice.size() - first));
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

std::size_t writeSprites(const DrawSetup& setup, const Slice& slice, const SpriteOutput& output) {
    if (setup.style == Style::oriented) {
        MOTE_DISPATCH(writeOriented, setup, slice, output);
    }
    MOTE_DISPATCH(write, setup, slice, output);
}

bool maySeeSprites(const DrawSetup& setup, const Slice& slice, const Bounds& view) {
    MOTE_DISPATCH(maySee, setup, slice, view);
}

std::size_t countLiving(const Slice& slice) {
    MOTE_DISPATCH(count, slice);
}

} // namespace mote::detail
#endif
