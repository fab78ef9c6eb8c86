#include "palette.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <unordered_map>

namespace mote::tool {
namespace {

constexpr std::size_t paletteSize = 256;

using Rgb = std::array<int, 3>;

struct Shade {
    Rgb color{};
    std::size_t pixels = 0;
};

/// Shades that are to share a colour of the palette.
struct Cluster {
    std::span<Shade> shades;
    std::array<double, 3> mean{};
    std::array<double, 3> error{}; ///< Squared, summed over the pixels.

    explicit Cluster(std::span<Shade> members) : shades(members) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            double pixels = 0;
            double sum = 0;
            double squares = 0;
            for (const Shade& shade : shades) {
                const auto weight = static_cast<double>(shade.pixels);
                pixels += weight;
                sum += weight * shade.color[channel];
                squares += weight * shade.color[channel] * shade.color[channel];
            }
            mean[channel] = sum / pixels;
            error[channel] = squares - sum * mean[channel];
        }
    }

    [[nodiscard]] double totalError() const { return error[0] + error[1] + error[2]; }
};

/// Splits the cluster with the most error at its mean, along its worst channel, until the palette is full.
std::vector<Rgb> choosePalette(std::vector<Shade> shades) {
    std::vector<Rgb> palette{Rgb{}};
    if (shades.empty()) {
        return palette;
    }
    std::vector<Cluster> clusters{Cluster{shades}};
    while (clusters.size() < std::min(shades.size(), paletteSize - 1)) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::totalError);
        const auto channel = static_cast<std::size_t>(std::ranges::max_element(worst.error) - worst.error.begin());
        const auto upper = std::partition(worst.shades.begin(), worst.shades.end(), [&](const Shade& shade) {
            return shade.color[channel] < worst.mean[channel];
        });
        const Cluster second{{upper, worst.shades.end()}};
        worst = Cluster{{worst.shades.begin(), upper}};
        clusters.push_back(second);
    }
    for (const Cluster& cluster : clusters) {
        std::ranges::transform(cluster.mean, palette.emplace_back().begin(),
                               [](double mean) { return static_cast<int>(std::lround(mean)); });
    }
    return palette;
}

Rgb difference(const Rgb& a, const Rgb& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

int dotProduct(const Rgb& a, const Rgb& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

std::uint8_t nearestEntry(const std::vector<Rgb>& palette, const Rgb& color, std::size_t except = paletteSize) {
    std::size_t nearest = 0;
    int least = std::numeric_limits<int>::max();
    for (std::size_t entry = 0; entry < palette.size(); ++entry) {
        const Rgb offset = difference(palette[entry], color);
        if (const int distance = dotProduct(offset, offset); distance < least && entry != except) {
            least = distance;
            nearest = entry;
        }
    }
    return static_cast<std::uint8_t>(nearest);
}

/// Two entries that lie on either side of a colour.
struct Mixture {
    std::uint8_t nearest = 0;
    std::uint8_t other = 0;
    int sixteenths = 0; ///< Of the other.
};

Mixture mixtureFor(const std::vector<Rgb>& palette, const Rgb& color) {
    const std::uint8_t nearest = nearestEntry(palette, color);
    const Rgb excess = difference(palette[nearest], color);
    const std::uint8_t other = nearestEntry(palette, difference(color, excess), nearest);
    const Rgb way = difference(palette[nearest], palette[other]);
    return {nearest, other, 16 * dotProduct(excess, way) / std::max(1, dotProduct(way, way))};
}

std::uint32_t keyAt(const Image& image, std::size_t pixel) {
    const std::uint8_t* rgb = &image.pixels[4 * pixel];
    return std::uint32_t{rgb[0]} << 16U | std::uint32_t{rgb[1]} << 8U | rgb[2];
}

Rgb colorOfKey(std::uint32_t key) {
    return {static_cast<int>(key >> 16U), static_cast<int>(key >> 8U & 255U), static_cast<int>(key & 255U)};
}

} // namespace

IndexedImage reduceColors(const Image& opaque) {
    const std::size_t pixels = opaque.pixels.size() / 4;
    std::vector<Shade> shades;
    std::unordered_map<std::uint32_t, std::size_t> shadeOfKey;
    for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
        if (const std::uint32_t key = keyAt(opaque, pixel); key != 0) {
            const auto [entry, isNew] = shadeOfKey.try_emplace(key, shades.size());
            ++(isNew ? shades.emplace_back(Shade{colorOfKey(key)}) : shades[entry->second]).pixels;
        }
    }
    const std::vector<Rgb> palette = choosePalette(shades);
    std::vector<Mixture> mixtures(shades.size());
    std::ranges::transform(shades, mixtures.begin(),
                           [&](const Shade& shade) { return mixtureFor(palette, shade.color); });

    IndexedImage result{{}, std::vector<std::uint8_t>(pixels)};
    for (const Rgb& color : palette) {
        std::ranges::transform(color, result.palette.emplace_back().begin(),
                               [](int channel) { return static_cast<std::uint8_t>(channel); });
    }
    constexpr std::array bayerMatrix{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
        if (const std::uint32_t key = keyAt(opaque, pixel); key != 0) {
            const Mixture& mixture = mixtures[shadeOfKey[key]];
            const int threshold = bayerMatrix[pixel / opaque.width % 4 * 4 + pixel % opaque.width % 4];
            result.indices[pixel] = threshold < mixture.sixteenths ? mixture.other : mixture.nearest;
        }
    }
    return result;
}

} // namespace mote::tool
