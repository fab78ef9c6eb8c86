#include "mote/material.hpp"

#include "mote/detail/files.hpp"
#include "mote/fields.hpp"

namespace mote {

void Mask::describe(Fields& f) {
    f("texture", texture, {.help = "Grey on black, or white on clear."});
    f("repeat", repeat, {.help = "How many times it fits across and down a sprite, or along and across a band."});
}

void Erosion::describe(Fields& f) {
    mask.describe(f);
    f("softness", softness, {.min = 0, .max = 1, .help = "The range of the mask over which it fades; 0 cuts hard."});
    f("edgeWidth", edgeWidth, {.min = 0, .max = 1, .help = "The range of the mask that has the edge's colour."});
    f("edgeColor", edgeColor, {.min = 0, .help = "Of what is about to go."});
}

void Distortion::describe(Fields& f) {
    f("direction", direction, {.help = "Which way the picture behind is shifted."});
    f("repeat", repeat, {.help = "How many times the noise fits across and down."});
}

void Glow::describe(Fields& f) {
    f("radius", radius, {.min = 1, .max = 256, .unit = "px", .help = "How far it spreads."});
}

void Threshold::describe(Fields& f) {
    f("softness", softness, {.min = 0, .max = 1, .help = "The range of alpha over which the body fades."});
    f("opacity", opacity, {.min = 0, .max = 1, .help = "Of the body."});
    f("edgeWidth", edgeWidth, {.min = 0, .max = 1, .help = "The range of alpha that has the edge's colour."});
    f("edgeColor", edgeColor, {.min = 0, .help = "Of the outline."});
    f("rimOffset", rimOffset,
      {.min = -256, .max = 256, .unit = "px", .help = "The side that faces this way has a rim so wide."});
    f("rimColor", rimColor, {.min = 0, .help = "Light for a shine, dark for a shadow."});
}

std::string Shader::path() const {
    return detail::toUtf8(detail::pathFrom(folder, name));
}

void Shader::describe(Fields& f) {
    const std::string loadedName = name;
    f("name", name, {.help = "A file of GLSL with a function shade, relative to the effect file."});
    f("source", source, {.help = "The GLSL itself, instead of a file."});
    if (name != loadedName) {
        loaded.clear();
    }
    f.require(source.size() <= limits::shaderSize, "source", "must not be longer than 65536 bytes");
}

bool Material::isPlain() const noexcept {
    return !(nearest || blendsFrames || scrolls || mask || erosion || distortion || glow || needsLayer()) &&
           ramp.empty() && shader.empty();
}

void Material::describe(Fields& f) {
    f("nearest", nearest, {.help = "Shows each texel as a crisp square."});
    f("blendsFrames", blendsFrames, {.help = "Fades from each frame of the sheet into the next."});
    f("scrolls", scrolls, {.help = "Lets Scroll move the texture."});
    f("mask", mask, {.help = "A second texture, which multiplies the first. MaskScroll moves it."});
    f("ramp", ramp, {.min = 0, .help = "Colours for the texture's greys, from black to white."});
    f("steppedRamp", steppedRamp, {.help = "The ramp's colours do not mix."});
    f("erosion", erosion, {.help = "Eats particles away as Erosion goes from 0 to 1."});
    f("shader", shader, {.help = "A function of your own, which has the last word on each pixel."});
    f("distortion", distortion, {.help = "Shifts what is behind the particles, by Distortion pixels."});
    f("threshold", threshold, {.help = "Merges the particles into one body, for liquids and toon smoke."});
    f("pixelSize", pixelSize, {.min = 0, .max = 256, .unit = "px", .help = "Draws in squares of this size."});
    f("glow", glow, {.help = "Adds a blurred copy, Glow times as bright."});
    f.require(ramp.size() != 1 && ramp.size() <= mostRampColors, "ramp", "must have from 2 to 16 colours, or none");
    f.require(!distortion || !(glow || needsLayer()), "distortion",
              "shows no colour, so it cannot go with glow, threshold or pixelSize; give those to a second system");
}

} // namespace mote
