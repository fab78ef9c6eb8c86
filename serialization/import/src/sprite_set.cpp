#include "sprite_set.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/refusal.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace mote::detail {
namespace {

constexpr unsigned gutter = 2; ///< Clear pixels between frames, which smoothing would otherwise mix.

Vec2 inPixels(unsigned x, unsigned y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

void paste(const Image& from, Image& to, unsigned x, unsigned y) {
    for (std::size_t row = 0; row < from.height; ++row) {
        std::copy_n(&from.pixels[4 * row * from.width], std::size_t{4} * from.width,
                    &to.pixels[4 * ((y + row) * to.width + x)]);
    }
}

} // namespace

Image clearImage(std::uint64_t width, std::uint64_t height) {
    checkImageSize(width, height);
    return {static_cast<unsigned>(width), static_cast<unsigned>(height),
            std::vector<std::uint8_t>(static_cast<std::size_t>(4 * width * height))};
}

unsigned SpriteSet::widest() const {
    unsigned width = 0;
    for (const Picture& frame : frames) {
        width = std::max(width, frame.image->width);
    }
    return width;
}

std::size_t SpriteSet::applyTo(Definition& system, Fit fit) const {
    if (frames.empty()) {
        if (!missing.name.empty()) {
            system.set(param::texture, missing);
            system.set(param::sheet, {.keepAspect = fit != Fit::stretch});
        }
        return 0;
    }
    std::map<const Image*, unsigned> cells;
    const unsigned width = widest();
    unsigned height = 0;
    for (const Picture& frame : frames) {
        cells.try_emplace(frame.image.get(), static_cast<unsigned>(cells.size()));
        height = std::max(height, frame.image->height);
    }
    Sheet sheet{.keepAspect = fit != Fit::stretch};
    Texture texture{.size = inPixels(width, height), .image = frames[0].image};
    if (cells.size() > 1) {
        const auto count = static_cast<unsigned>(cells.size());
        const auto columns = static_cast<unsigned>(std::ceil(std::sqrt(count)));
        Image packed = clearImage(std::uint64_t{columns} * (width + gutter),
                                  std::uint64_t{(count + columns - 1) / columns} * (height + gutter));
        std::vector<Region> regions(count);
        for (const auto& [image, cell] : cells) {
            const unsigned left = cell % columns * (width + gutter) + gutter / 2;
            const unsigned top = cell / columns * (height + gutter) + gutter / 2;
            const unsigned x = left + (width - image->width) / 2;
            const unsigned y = top + (height - image->height) / 2;
            paste(*image, packed, x, y);
            regions[cell] = fit == Fit::scale ? Region{inPixels(left, top), inPixels(width, height)}
                                              : Region{inPixels(x, y), inPixels(image->width, image->height)};
        }
        std::ranges::transform(frames, std::back_inserter(sheet.regions),
                               [&](const Picture& frame) { return regions[cells[frame.image.get()]]; });
        texture.size = inPixels(packed.width, packed.height);
        texture.image = std::make_shared<const Image>(std::move(packed));
    } else if (const std::filesystem::path& file = frames[0].file; !file.empty()) {
        texture = {toUtf8(file.filename()), texture.size, folderOf(file)};
    }
    system.set(param::texture, texture);
    if (sheet.keepAspect || !sheet.regions.empty()) {
        system.set(param::sheet, sheet);
    }
    return cells.size() > 1 ? texture.image->pixels.size() / 4 : 0;
}

} // namespace mote::detail
