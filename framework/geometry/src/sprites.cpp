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
#include "draw_lanes.hpp"
#include "record_writer.hpp"
#include "sprite_block.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

using detail::DrawColumns;
using detail::DrawSetup;

using QuadWriter = RecordWriter<detail::verticesPerQuad * sizeof(Vertex) / sizeof(float)>;
using InstanceWriter = RecordWriter<sizeof(SpriteInstance) / sizeof(float)>;
using PlacedWriter = RecordWriter<sizeof(detail::PlacedSprite) / sizeof(float)>;
static_assert(sizeof(Region) == 4 * sizeof(float));

/// Writes the bits of a `VertexColor` for each of `count` particles from the index `first`.
void packColors(const DrawSetup& setup, const DrawColumns& columns, std::size_t first, std::size_t count,
                float* HWY_RESTRICT colors) {
    const ColorPacker packer{setup, columns};
    MOTE_FOR_VECTORS (i, count) {
        store(packer.pack(first + i, packer.alpha(first + i)), colors + i);
    }
}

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

void writeQuads(const DrawSetup& setup, ScreenSprites sprites, float* records) {
    // The offsets from each centre to the bottom right corner, and to the top right one.
    alignas(64) SpriteBlock::Column bottomRightX;
    alignas(64) SpriteBlock::Column bottomRightY;
    alignas(64) SpriteBlock::Column topRightX;
    alignas(64) SpriteBlock::Column topRightY;
    const Direction shared = sprites.angle.isAlways(0) || !sprites.angle.isUniform() ? Direction{1.f, 0.f}
                                                                                     : direction(sprites.angle.uniform);
    MOTE_FOR_VECTORS (i, sprites.count) {
        const auto [cos, sin] = sprites.angle.isUniform() ? shared : drawnDirection(load(sprites.angle.data + i));
        const Floats across = load(sprites.halfWidth + i);
        const Floats down = load(sprites.halfHeight + i);
        store(cos * across - sin * down, &bottomRightX[i]);
        store(sin * across + cos * down, &bottomRightY[i]);
        store(cos * across + sin * down, &topRightX[i]);
        store(sin * across - cos * down, &topRightY[i]);
    }

    const float* frames = sprites.frame.data;
    const Region region = setup.frames[static_cast<std::size_t>(sprites.frame.uniform)];
    const Frames sharedFrame{region.position.x, region.position.y, region.size.x, region.size.y};
    QuadWriter::write(sprites.count, records, [&](std::size_t i, QuadWriter quads) HWY_ATTR {
        const auto [left, top, width, height] = frames != nullptr ? framesAt(setup, load(frames + i)) : sharedFrame;
        const Floats right = left + width;
        const Floats bottom = top + height;
        const Floats color = load(sprites.color + i);
        const Floats x = load(sprites.x + i);
        const Floats y = load(sprites.y + i);
        // Six vertices of x, y, colour, u and v: the corners 0, 1, 2, 0, 2, 3, clockwise from the top left.
        const Floats x0 = x - load(&bottomRightX[i]);
        const Floats y0 = y - load(&bottomRightY[i]);
        const Floats x2 = x + load(&bottomRightX[i]);
        const Floats y2 = y + load(&bottomRightY[i]);
        const Floats x1 = x + load(&topRightX[i]);
        const Floats y1 = y + load(&topRightY[i]);
        const Floats x3 = x - load(&topRightX[i]);
        const Floats y3 = y - load(&topRightY[i]);
        quads.set(0, {x0, y0, color, left, top, x1, y1, color});
        quads.set(8, {right, top, x2, y2, color, right, bottom, x0});
        quads.set(16, {y0, color, left, top, x2, y2, color, right});
        quads.set(22, {color, right, bottom, x3, y3, color, left, bottom});
    });
}

void writeInstances(const DrawSetup& setup, ScreenSprites sprites, float* records) {
    const auto firstFrame = static_cast<float>(setup.firstFrame);
    InstanceWriter::write(sprites.count, records, [&](std::size_t i, InstanceWriter instances) HWY_ATTR {
        // Both codes are the low 16 bits of what adding the bias leaves.
        const Floats turns = load(sprites.angle, i) * (1.f / 360);
        const Floats turn =
            hn::MulAdd((turns - Floats{hn::Round(turns.raw)}).raw, Floats{65536.f}.raw, Floats{roundingBias}.raw);
        const Floats frame = load(sprites.frame, i) + (firstFrame + roundingBias);
        instances.set({load(sprites.x + i), load(sprites.y + i), load(sprites.halfWidth + i),
                       load(sprites.halfHeight + i), load(sprites.color + i),
                       fromBits((bitsOf(turn) & 0xffffU) | shiftLeft<16>(bitsOf(frame)))});
    });
}

void writePlaced(const DrawSetup& /*setup*/, ScreenSprites sprites, float* records) {
    PlacedWriter::write(sprites.count, records, [&](std::size_t i, PlacedWriter placed) HWY_ATTR {
        placed.set(0,
                   {load(sprites.x + i), load(sprites.y + i), load(sprites.halfWidth + i), load(sprites.halfHeight + i),
                    load(sprites.color + i), load(sprites.angle, i), load(sprites.frame, i), 0.f});
    });
}

void writeRecords(const DrawSetup& setup, const ScreenSprites& sprites, const detail::SpriteOutput& output) {
    const auto writeTo = std::array{writeQuads, writeInstances, writePlaced}[static_cast<std::size_t>(output.record)];
    writeTo(setup, sprites, static_cast<float*>(output.records));
}

void expandPlaced(const DrawSetup& setup, std::span<const detail::PlacedSprite> placed,
                  const detail::SpriteOutput& output) {
    alignas(64) std::array<SpriteBlock::Column, 7> columns;
    auto& [x, y, halfWidth, halfHeight, color, angle, frame] = columns;
    bool sharesFrame = true;
    for (std::size_t index = 0; index < placed.size(); ++index) {
        const detail::PlacedSprite& sprite = placed[index];
        x[index] = sprite.center.x;
        y[index] = sprite.center.y;
        halfWidth[index] = sprite.halfSize.x;
        halfHeight[index] = sprite.halfSize.y;
        std::memcpy(&color[index], &sprite.color, sizeof(float));
        angle[index] = sprite.angle;
        frame[index] = sprite.frame;
        sharesFrame &= sprite.frame == placed[0].frame;
    }
    for (SpriteBlock::Column& column : columns) {
        store(0.f, &column[placed.size()]);
    }
    writeRecords(setup,
                 {placed.size(),
                  x.data(),
                  y.data(),
                  halfWidth.data(),
                  halfHeight.data(),
                  color.data(),
                  {angle.data()},
                  sharesFrame ? RawColumn{nullptr, frame[0]} : RawColumn{frame.data()}},
                 output);
}

float* writeKeys(const SpriteBlock& block, Sort sort, float* keys) {
    MOTE_FOR_VECTORS (i, block.count) {
        const Floats nearness = block.hasDepth() ? -load(&block.depth[i]) : Floats{0.f};
        keys += storeChosen(sort == Sort::topFirst ? load(block.y + i) : nearness, block.living(i), keys);
    }
    return keys;
}

std::size_t write(const DrawSetup& setup, const DrawColumns& columns, const detail::SpriteOutput& output) {
    SpriteBlock block{setup, columns};
    std::size_t written = 0;
    float* keys = output.keys;
    for (std::size_t first = 0; first < columns.count; first += SpriteBlock::size) {
        block.place(first, std::min(SpriteBlock::size, columns.count - first));
        alignas(64) SpriteBlock::Column colors;
        packColors(setup, columns, first, block.count, colors.data());
        if (keys != nullptr) {
            keys = writeKeys(block, output.sort, keys);
        }
        block.closeHoles(colors.data());
        writeRecords(setup, block.sprites(colors.data()), output.after(written));
        written += block.count;
    }
    return written;
}

std::size_t writeOriented(const DrawSetup& setup, const DrawColumns& columns, const detail::SpriteOutput& output) {
    SpriteBlock block{setup, columns};
    std::size_t written = 0;
    for (std::size_t first = 0; first < columns.count; first += SpriteBlock::size) {
        block.measure(first, std::min(SpriteBlock::size, columns.count - first));
        alignas(64) SpriteBlock::Column colors;
        packColors(setup, columns, first, block.count, colors.data());
        written += detail::writeOrientedSprites(
            setup, columns,
            {first, block.count, block.halfWidth.data(), block.halfHeight.data(), block.frame, colors.data()},
            output.after(written));
    }
    return written;
}

bool maySee(const DrawSetup& setup, const DrawColumns& columns, const Bounds& view) {
    SpriteBlock block{setup, columns};
    // Most systems that are drawn are in view, which their first few sprites show.
    for (std::size_t first = 0; first < columns.count; first += block.count) {
        block.place(first, first == 0 ? columnAlignment : std::min(SpriteBlock::size, columns.count - first));
        MOTE_FOR_VECTORS (i, block.count) {
            const Floats reach = abs(load(&block.halfWidth[i])) + abs(load(&block.halfHeight[i]));
            const Floats x = load(block.x + i);
            const Floats y = load(block.y + i);
            if (any(block.living(i) & (x + reach >= view.min.x) & (x - reach <= view.max.x) &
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

std::size_t writeSprites(const DrawSetup& setup, const DrawColumns& columns, const SpriteOutput& output) {
    if (setup.style == Style::oriented) {
        MOTE_DISPATCH(writeOriented, setup, columns, output);
    }
    MOTE_DISPATCH(write, setup, columns, output);
}

void writePlacedSprites(const DrawSetup& setup, std::span<const PlacedSprite> sprites, const SpriteOutput& output) {
    MOTE_DISPATCH(expandPlaced, setup, sprites, output);
}

bool maySeeSprites(const DrawSetup& setup, const DrawColumns& columns, const Bounds& view) {
    MOTE_DISPATCH(maySee, setup, columns, view);
}

std::size_t countLiving(const Slice& slice) {
    MOTE_DISPATCH(count, slice);
}

} // namespace mote::detail
#endif
