#pragma once

#include <array>

/// The one shader that serves all materials. A macro for each thing that a material turns on comes before it.
namespace mote::detail::shaders {

/// What both stages have first. They are the eight vectors that OpenGL 2.1 promises.
inline constexpr const char* materialVaryings = R"(
varying vec4 tint;      // Straight.
varying vec4 places;    // From 0 to 1 in the frame; and in the effect's pixels.
varying vec4 ownFrame;
varying vec4 nextFrame;
varying vec4 scrolls;   // Of the texture, and of the masks.
varying vec4 amounts;   // Erosion, ramp scale, glow and distortion.
varying vec4 custom;    // The shader's values, and the normalized age.
varying vec4 extras;    // The next frame's share, the additive share, a random number, and the place along a band.
)";

inline constexpr const char* materialTriangles = R"(
attribute vec2 position;
attribute vec4 color;
attribute vec2 texel;
attribute vec4 values0, values1, values2, values3, values4, values5;
uniform mat4 matrix;

void main() {
    gl_Position = matrix * vec4(position, 0.0, 1.0);
    tint = color;
    places = vec4((texel - values0.xy) / max(values0.zw, 1e-3), position);
    ownFrame = values0;
    nextFrame = values1;
    scrolls = values2;
    amounts = values3;
    custom = values4;
    extras = values5;
})";
inline constexpr std::array materialTriangleAttributes{"position", "color",   "texel",   "values0", "values1",
                                                       "values2",  "values3", "values4", "values5"};

/// It comes after `expansion`.
inline constexpr const char* materialInstances = R"(
attribute vec4 values1, values2, values3, values4, values5;
attribute vec4 nextValues2, nextValues3, nextValues4, nextValues5;

void main() {
    Corner at = expand();
    tint = at.color;
    places = vec4(at.inFrame, at.position);
    ownFrame = at.frame;
    nextFrame = values1;
    scrolls = at.isNext ? nextValues2 : values2;
    amounts = at.isNext ? nextValues3 : values3;
    custom = at.isNext ? nextValues4 : values4;
    extras = at.isNext ? nextValues5 : values5;
})";
/// After those of `attributes`, which makes the sixteen that OpenGL 2.1 promises.
inline constexpr std::array materialInstanceAttributes{
    "values1", "values2", "values3", "values4", "values5", "nextValues2", "nextValues3", "nextValues4", "nextValues5"};

/// Its own names start with "mote", so that a game's function, which follows it, has the others free.
inline constexpr const char* materialFragment = R"(
uniform sampler2D moteImage;
uniform vec2 moteKind;    // 1 or 0: whether it is a band, and whether the texture's alpha is straight.
uniform vec4 moteShares;  // How much each counts: the glow, the additive share, and alpha in the colour.

// Where the pixel is in its sprite, or along and across its band.
vec2 moteSurface() {
    return vec2(mix(places.x, extras.w, moteKind.x), places.y);
}

vec4 moteTexel(vec4 frame, vec2 inFrame) {
    vec2 texel = inFrame * frame.zw;
#ifdef NEAREST
    texel = floor(texel) + 0.5;
#endif
#if defined(NEAREST) || defined(SCROLLS)
    texel = clamp(texel, vec2(0.5), max(frame.zw - 0.5, 0.5));
    const float bias = -16.0; // The jumps would otherwise pick the smallest mipmap.
#else
    const float bias = 0.0;
#endif
    vec4 color = texture2D(moteImage, (gl_TextureMatrix[0] * vec4(frame.xy + texel, 0.0, 1.0)).xy, bias);
    return vec4(color.rgb * mix(1.0, color.a, moteKind.y), color.a);
}

vec4 picture(vec2 inFrame) {
#ifdef SCROLLS
    inFrame = fract(inFrame - scrolls.xy);
#endif
#ifdef BLENDS_FRAMES
    return mix(moteTexel(ownFrame, inFrame), moteTexel(nextFrame, inFrame), extras.x);
#else
    return moteTexel(ownFrame, inFrame);
#endif
}

// `fit` is the repeats, and then how far each particle's random number shifts the mask.
float moteMask(sampler2D mask, vec4 fit, vec2 shift) {
    vec2 place = moteSurface() * fit.xy - scrolls.zw + fit.zw * extras.z + shift;
    vec4 texel = texture2D(mask, fract(place), -16.0);
    return min(texel.g, texel.a);
}

// From 0 where `value` is 0 to 1 where it is `width`. With no width, a step.
float moteRise(float value, float width) {
    return clamp(value / max(width, 1e-6), 0.0, 1.0);
}

#ifdef MASK
uniform sampler2D moteMaskImage;
uniform vec4 moteMaskFit;
#endif

#ifdef RAMP
uniform vec4 moteRamp[RAMP];

vec4 moteRamped(vec4 texel) {
    float grey = clamp(texel.g * amounts.y, 0.0, 1.0);
    vec4 color = moteRamp[0];
    for (int next = 1; next < RAMP; ++next) {
#ifdef STEPPED_RAMP
        float share = step(float(next), grey * float(RAMP));
#else
        float share = clamp(grey * float(RAMP - 1) - float(next - 1), 0.0, 1.0);
#endif
        color = mix(color, moteRamp[next], share);
    }
    return vec4(color.rgb, 1.0) * (color.a * texel.a);
}
#endif

#ifdef EROSION
uniform sampler2D moteErosionImage;
uniform vec4 moteErosionFit;
uniform vec2 moteErosion; // The softness and the edge's width.
uniform vec4 moteEdgeColor;

vec4 moteEroded(vec4 color, float alpha) {
    // At 0 even the darkest place is whole and has no edge, and at 1 even the lightest is gone.
    float lead = moteErosion.x + moteErosion.y + 1e-4;
    float left = moteMask(moteErosionImage, moteErosionFit, vec2(0.0)) * alpha + lead - amounts.x * (1.0 + lead);
    float edge = moteErosion.y > 0.0 ? 1.0 - moteRise(left - moteErosion.y, moteErosion.x) : 0.0;
    color.rgb = mix(color.rgb, moteEdgeColor.rgb * color.a, edge * moteEdgeColor.a);
    return color * moteRise(left, moteErosion.x);
}
#endif

#ifdef SHADER
struct Fragment {
    vec4 color;
    vec4 tint;
    vec2 uv;
    vec2 position;
    vec3 values;
    float normalizedAge;
    float random;
};
vec4 shade(Fragment f);
#endif

#ifdef DISTORTION
uniform sampler2D moteBackdrop;
uniform sampler2D moteNoise;
uniform vec4 moteNoiseFit;
uniform vec4 moteCopied; // The least and the greatest pixel centre that the backdrop has.
uniform vec4 moteScreen; // One over the backdrop's size, and the target's pixels for each of the effect's.

vec4 moteDistorted(vec4 texel, float alpha) {
    vec2 surface = moteSurface();
#if DISTORTION == 0
    vec2 direction = (2.0 * surface - 1.0) * vec2(1.0 - moteKind.x, 1.0);
    direction /= max(length(direction), 1e-4);
#elif DISTORTION == 1
    vec2 direction = 2.0 * vec2(moteMask(moteNoise, moteNoiseFit, vec2(0.0)),
                                moteMask(moteNoise, moteNoiseFit, vec2(0.37, 0.59))) - 1.0;
#else
    vec2 direction = (texel.rg / max(texel.a, 1e-4) * 255.0 - 128.0) / vec2(127.0, -127.0);
#endif
    // Which way the sprite's own axes run on the target, however it or the view is turned or mirrored.
    vec2 perX = dFdx(surface);
    vec2 perY = dFdy(surface);
    float sense = perX.x * perY.y < perX.y * perY.x ? -1.0 : 1.0;
    vec2 right = vec2(perY.y, -perX.y) * sense;
    vec2 down = vec2(-perY.x, perX.x) * sense;
    vec2 shift = direction.x * right / max(length(right), 1e-12) + direction.y * down / max(length(down), 1e-12);
    vec2 source = clamp(gl_FragCoord.xy - shift * (amounts.w * alpha * moteScreen.z), moteCopied.xy, moteCopied.zw);
    // Where it hardly shifts anything, it lets an earlier particle's shift show.
    return vec4(texture2D(moteBackdrop, source * moteScreen.xy).rgb, moteRise(alpha, 0.05));
}
#endif

void main() {
    vec4 texel = picture(places.xy);
#ifdef MASK
    texel *= moteMask(moteMaskImage, moteMaskFit, vec2(0.0));
#endif
    vec4 color = texel;
#ifdef RAMP
    color = moteRamped(texel);
#endif
#ifdef CUTS
    color = color.a >= 0.5 ? color / color.a : vec4(0.0);
#endif
    color.rgb *= tint.rgb;
#ifdef EROSION
    color = moteEroded(color, texel.a);
#endif
    color *= vec4(vec3(mix(1.0, tint.a, moteShares.z)), tint.a);
#ifdef SHADER
    color = shade(Fragment(color, tint, moteSurface(), places.zw, custom.xyz, custom.w, extras.z));
#endif
#ifdef DISTORTION
    gl_FragColor = moteDistorted(texel, color.a);
#else
    gl_FragColor = vec4(color.rgb * mix(1.0, amounts.z, moteShares.x), color.a * (1.0 - extras.y * moteShares.y));
#endif
}
)";

} // namespace mote::detail::shaders
