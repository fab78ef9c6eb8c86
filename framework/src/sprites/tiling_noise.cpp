#include "sprites/tiling_noise.hpp"

#include "base/hash.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

namespace mote::detail {
namespace {

constexpr unsigned tileSide = 256;

float blend(float a, float b, float share) {
    return a + (b - a) * share;
}

/// Adds gradient noise with so many cells across the tile.
void addOctave(std::vector<float>& tile, unsigned cells, float weight) {
    std::vector<Vec2> gradients(std::size_t{cells} * cells);
    for (std::size_t corner = 0; corner < gradients.size(); ++corner) {
        const std::uint64_t bits = mix(cells, corner);
        gradients[corner] = {static_cast<float>(bits & 0xffffU) / 0x8000 - 1,
                             static_cast<float>(bits >> 48U) / 0x8000 - 1};
    }
    const unsigned cellSide = tileSide / cells;
    const auto within = [&](unsigned pixel) {
        return static_cast<float>(pixel % cellSide) / static_cast<float>(cellSide);
    };
    const auto eased = [](float t) { return t * t * t * (t * (6 * t - 15) + 10); };
    for (unsigned y = 0; y < tileSide; ++y) {
        for (unsigned x = 0; x < tileSide; ++x) {
            const Vec2 at{within(x), within(y)};
            const auto from = [&](unsigned right, unsigned down) {
                const Vec2 slope = gradients[(y / cellSide + down) % cells * cells + (x / cellSide + right) % cells];
                return slope.x * (at.x - static_cast<float>(right)) + slope.y * (at.y - static_cast<float>(down));
            };
            tile[y * tileSide + x] += weight * blend(blend(from(0, 0), from(1, 0), eased(at.x)),
                                                     blend(from(0, 1), from(1, 1), eased(at.x)), eased(at.y));
        }
    }
}

/// Replaces each value with the share of the values that are less, so that erosion eats at an even pace.
void equalize(std::vector<float>& tile) {
    constexpr std::size_t bins = 128;
    const auto [least, greatest] = std::ranges::minmax(tile);
    const float binsPerUnit = (bins - 0.01f) / (greatest - least);
    std::array<float, bins + 1> shares{};
    for (float& value : tile) {
        value = (value - least) * binsPerUnit;
        shares[static_cast<std::size_t>(value) + 1] += 1.f / (tileSide * tileSide);
    }
    std::partial_sum(shares.begin(), shares.end(), shares.begin());
    for (float& value : tile) {
        const auto bin = static_cast<std::size_t>(value);
        value = blend(shares[bin], shares[bin + 1], value - std::floor(value));
    }
}

std::vector<float> makeTile() {
    std::vector<float> tile(std::size_t{tileSide} * tileSide);
    for (const auto& [cells, weight] : {std::pair{4U, 1.f}, {8U, 0.55f}, {16U, 0.22f}, {32U, 0.08f}}) {
        addOctave(tile, cells, weight);
    }
    equalize(tile);
    return tile;
}

} // namespace

float tilingNoise(Vec2 place) {
    static const std::vector<float> tile = makeTile();
    const Vec2 pixel = place * tileSide;
    const Vec2 corner{std::floor(pixel.x), std::floor(pixel.y)};
    const auto at = [&](int right, int down) {
        return tile[static_cast<unsigned>(static_cast<int>(corner.y) + down) % tileSide * tileSide +
                    static_cast<unsigned>(static_cast<int>(corner.x) + right) % tileSide];
    };
    const Vec2 share = pixel - corner;
    return blend(blend(at(0, 0), at(1, 0), share.x), blend(at(0, 1), at(1, 1), share.x), share.y);
}

} // namespace mote::detail
