#include "mote/look.hpp"

#include "mote/band.hpp"
#include "mote/detail/files.hpp"
#include "mote/fields.hpp"

#include <algorithm>

namespace mote {

Vec2 Texture::knownSize() const {
    if (image) {
        return {static_cast<float>(image->width), static_cast<float>(image->height)};
    }
    return size != Vec2{} ? size : fileSize;
}

std::string Texture::path() const {
    return detail::toUtf8(detail::pathFrom(folder, name));
}

void Texture::describe(Fields& f) {
    f("name", name, {.help = "The image file, relative to the effect file."});
    f("size", size, {.min = 0, .unit = "px", .help = "The image's size, for keepAspect where it is not loaded."});
    f.require(!image || image->pixels.size() == std::size_t{4} * image->width * image->height, "image",
              "must have 4 bytes for each pixel");
}

void Region::describe(Fields& f) {
    f("position", position, {.min = 0, .unit = "px", .help = "The top left corner."});
    f("size", size, {.min = 1, .unit = "px", .help = "Width and height.", .required = true});
}

std::size_t Sheet::frameCount() const {
    return std::max<std::size_t>(1, regions.size()) * static_cast<std::size_t>(columns * rows);
}

Region Sheet::frame(std::size_t index, Vec2 textureSize) const {
    const auto across = static_cast<std::size_t>(columns);
    const std::size_t cells = across * static_cast<std::size_t>(rows);
    index = std::min(index, frameCount() - 1);
    const Region whole = regions.empty() ? Region{{}, textureSize} : regions[index / cells];
    const Vec2 size{whole.size.x / static_cast<float>(columns), whole.size.y / static_cast<float>(rows)};
    const std::size_t row = index % cells / across;
    return {{whole.position.x + static_cast<float>(index % across) * size.x,
             whole.position.y + static_cast<float>(row) * size.y},
            size};
}

void Sheet::describe(Fields& f) {
    f("regions", regions, {.help = "Parts of an atlas; none means the whole texture."});
    f("columns", columns, {.min = 1, .max = 256, .help = "Frames across each region."});
    f("rows", rows, {.min = 1, .max = 256, .help = "Frames down each region."});
    f("keepAspect", keepAspect, {.help = "Size is the width, and the height follows the frame's shape."});
    const double frames = static_cast<double>(regions.size()) * columns * rows;
    f.require(frames <= 65536, "regions", "must not make more than 65536 frames");
}

void Band::describe(Fields& f) {
    f("head", head, {.help = "The end at a ribbon's newest particle, a trail's particle, or a beam's target."});
    f("tail", tail, {.help = "The other end."});
    f("closed", closed, {.help = "Joins a ribbon's newest particle to its oldest."});
    f("attached", attached, {.help = "Keeps a ribbon's head on its emitter, or on the parent's particle."});
    f("jitter", jitter, {.min = 0, .unit = "px", .help = "The most that a beam strays to either side."});
    f("spacing", spacing, {.min = 1, .unit = "px", .help = "From one bend of a beam to the next."});
    f("flicker", flicker, {.min = 0, .max = 1000, .unit = "1/s", .help = "How often a beam takes a new shape."});
    f("forks", forks, {.min = 0, .max = mostForks, .help = "How many branches a beam has."});
    f("forkLength", forkLength, {.min = 0, .max = 1, .help = "Of the longest, as a share of the beam's length."});
}

void Blend::describe(Fields& f) {
    f("source", source, {.help = "Multiplies the particle."});
    f("destination", destination, {.help = "Multiplies the picture."});
    f("premultiplyColor", premultiplyColor, {.help = "Whether the colour is multiplied by its alpha first."});
}

} // namespace mote
