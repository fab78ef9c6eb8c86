#include "mote/definition.hpp"
#include "mote/effectors/disintegrate.hpp"
#include "mote/error.hpp"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

/// A snapshot holds the image, so it keeps only what is shown.
std::shared_ptr<const Image> cropped(const Image& image, const Region& region) {
    const auto span = [](float position, float size, unsigned extent) {
        const auto [first, end] = std::minmax({position, position + size});
        const bool isWithin = first >= 0 && first < end && end <= static_cast<float>(extent);
        if (!isWithin) {
            throw Error{"the region to disintegrate must lie within the image"};
        }
        return std::pair{static_cast<unsigned>(first), static_cast<unsigned>(end - first)};
    };
    const auto [left, width] = span(region.position.x, region.size.x, image.width);
    const auto [top, height] = span(region.position.y, region.size.y, image.height);
    auto part = std::make_shared<Image>(Image{width, height});
    for (std::size_t y = top; y < top + height; ++y) {
        std::copy_n(&image.pixels.at(4 * (y * image.width + left)), 4 * width, std::back_inserter(part->pixels));
    }
    return part;
}

} // namespace

Effect disintegration(const Effect& effect, const Image& image, const Region& region, Vec2 pivot) {
    const auto whole = [](Vec2 pixels) { return Vec2{std::round(pixels.x), std::round(pixels.y)}; };
    const Vec2 size = whole(region.size);
    const std::shared_ptr<const Image> part = cropped(image, {whole(region.position), size});
    const Region shown{{std::max(0.f, -size.x), std::max(0.f, -size.y)}, size};
    Definition definition = effect.definition();
    bool hasOne = false;
    forEachSystem(definition, [&](Definition& system) {
        system.base.reset();
        for (Definition::Entry& entry : system.effectors) {
            if (auto* source = entry.effector.as<Disintegrate>()) {
                source->image = {.image = part};
                source->region = shown;
                source->pivot = pivot;
                hasOne = true;
            }
        }
    });
    if (!hasOne) {
        throw Error{Diagnostic{"has no Disintegrate effector to give the image to", effect.name()}};
    }
    return Effect{std::move(definition)};
}

} // namespace mote
