#include "mote/effectors/disintegrate.hpp"

#include "common/columns.hpp"
#include "mote/effectors/emitters.hpp"
#include "mote/step.hpp"

namespace mote {
namespace {

/// One axis of the part of an image that disintegrates, in whole pixels.
struct PixelRange {
    std::int64_t first; ///< Where it is shown from.
    std::int64_t count;
    bool isMirrored;

    PixelRange(float position, float size)
        : first(std::llround(position)), count(std::abs(std::llround(size))), isMirrored(size < 0) {}

    [[nodiscard]] std::int64_t pixelAt(std::int64_t shown) const {
        return isMirrored ? first - 1 - shown : first + shown;
    }
    [[nodiscard]] bool isWithin(unsigned extent) const {
        return count > 0 && std::min(pixelAt(0), pixelAt(count - 1)) >= 0 &&
               std::max(pixelAt(0), pixelAt(count - 1)) < extent;
    }
    [[nodiscard]] std::int64_t blocksOf(int block) const { return (count + block - 1) / std::max(block, 1); }
};

/// The image has its pixels.
std::array<PixelRange, 2> rangesOf(const Disintegrate& source) {
    const Region part = source.region.value_or(Region{{}, source.image.knownSize()});
    return {{{part.position.x, part.size.x}, {part.position.y, part.size.y}}};
}

/// Each pixel's colour counts by its alpha. What a block has beyond the region is left out.
Color meanOfBlock(const Disintegrate& source, const std::array<PixelRange, 2>& ranges, std::int64_t left,
                  std::int64_t top) {
    const Image& image = *source.image.image;
    const auto& [across, down] = ranges;
    std::array<double, 4> sums{};
    double count = 0;
    for (std::int64_t y = top; y < std::min(top + source.block, down.count); ++y) {
        for (std::int64_t x = left; x < std::min(left + source.block, across.count); ++x) {
            const std::uint8_t* pixel =
                &image.pixels[4 * static_cast<std::size_t>(down.pixelAt(y) * image.width + across.pixelAt(x))];
            for (std::size_t c = 0; c < sums.size(); ++c) {
                sums[c] += pixel[c] * (c < 3 ? pixel[3] : 1);
            }
            ++count;
        }
    }
    const auto mean = [&](std::size_t c, double weight) {
        return weight > 0 ? static_cast<float>(sums[c] / weight / 255) : 0;
    };
    return {mean(0, sums[3]), mean(1, sums[3]), mean(2, sums[3]), mean(3, count)};
}

} // namespace

void Disintegrate::describe(Fields& f) {
    // A `Region` of its own would refuse a negative size.
    struct SignedRegion : Region {
        void describe(Fields& inner) {
            inner("position", position, {.unit = "px", .help = "The top left corner."});
            inner("size", size, {.unit = "px", .help = "Negative mirrors.", .required = true});
        }
    };
    f("image", image, {.help = "With none, it emits nothing until the game gives one.", .needsPixels = true});
    auto part = region ? std::optional{SignedRegion{*region}} : std::nullopt;
    f("region", part, {.help = "The part of the image; by default, all."});
    if (const std::optional<Region> given = part; given != region) {
        region = given;
    }
    f("block", block, {.min = 1, .max = 65536, .help = "The width of a particle, in the image's pixels."});
    f("pixelSize", pixelSize, {.min = 0, .max = 1e4f, .unit = "px", .help = "Of one of the image's pixels."});
    f("pivot", pivot,
      {.min = -1e4f, .max = 1e4f, .help = "The emitter's place, from [0, 0] at the top left to [1, 1]."});
    f("threshold", threshold, {.min = 0, .max = 1, .help = "The least alpha that makes a particle."});
    f.require(image.empty() || image.image, "image", "must have its pixels loaded");
    if (image.image) {
        const auto [across, down] = rangesOf(*this);
        const bool fits = across.isWithin(image.image->width) && down.isWithin(image.image->height);
        f.require(fits, "region", "must lie within the image");
        f.require(!fits || std::cmp_less_equal(across.blocksOf(block) * down.blocksOf(block), mostBlocks), "block",
                  "must be larger, since there may be at most " + std::to_string(mostBlocks) + " blocks");
    }
    f.internal("position", position);
    f.internal("heading", heading);
    f.internal("color", color);
    f.internal("size", size);
    f.internal("birthIndex", birthIndex);
}

void Disintegrate::prepare() {
    auto found = std::make_shared<std::vector<Piece>>();
    pieces = found;
    if (!image.image) {
        return;
    }
    const std::array<PixelRange, 2> ranges = rangesOf(*this);
    const Vec2 whole{static_cast<float>(ranges[0].count), static_cast<float>(ranges[1].count)};
    for (std::int64_t top = 0; top < ranges[1].count; top += block) {
        for (std::int64_t left = 0; left < ranges[0].count; left += block) {
            const Vec2 middle = Vec2{static_cast<float>(2 * left + block), static_cast<float>(2 * top + block)} * 0.5f;
            const Vec2 outwards = middle == whole * 0.5f ? Vec2{0, -1} : normalized(middle - whole * 0.5f).xy();
            if (const Color mean = meanOfBlock(*this, ranges, left, top); mean.a >= threshold && mean.a > 0) {
                found->push_back({(middle - Vec2{whole.x * pivot.x, whole.y * pivot.y}) * pixelSize, outwards, mean});
            }
        }
    }
}

void Disintegrate::plan(Plan& plan) const {
    Burst{static_cast<float>(pieces->size())}.plan(plan);
    plan.warning = pieces->empty() && image.image ? "emits nothing, because no pixel is opaque enough" : "";
    plan.buildsOnStart = true;
}

void Disintegrate::beginStep(Step& step) const {
    Burst{static_cast<float>(pieces->size())}.beginStep(step);
}

void Disintegrate::initialize(RawBatch& batch) const {
    const RawColumn indices = batch.read(birthIndex);
    const std::array<float*, 3> positions = write3(batch, position);
    const std::array<float*, 3> headings = write3(batch, heading);
    const std::array colors{batch.write(color, 0), batch.write(color, 1), batch.write(color, 2), batch.write(color, 3)};
    float* sizes = batch.write(size);
    for (std::size_t slot = 0; slot < batch.size() && !pieces->empty(); ++slot) {
        const Piece& piece = (*pieces)[serialOf(indices[slot]) % pieces->size()];
        storeAt(positions, slot, piece.position);
        storeAt(headings, slot, piece.heading);
        for (std::size_t c = 0; c < colors.size(); ++c) {
            colors[c][slot] *= Numbers{piece.color}[c];
        }
        sizes[slot] = static_cast<float>(block) * pixelSize;
    }
}

} // namespace mote
