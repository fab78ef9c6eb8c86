#pragma once

#include "mote/draw_list.hpp"

#include <array>
#include <cstddef>

/// The program that makes a quad of each instance, in GLSL 1.20, and what it reads.
namespace mote::detail::shaders {

/// The table of frames is a texture that is this wide.
inline constexpr std::size_t framesPerRow = 256;

inline constexpr const char* version = "#version 120\n";

/// `expand()` sets the vertex's position, and says what else it has.
inline constexpr const char* expansion = R"(
attribute vec2 corner;
attribute vec4 place;
attribute vec4 color;
attribute vec2 codes;
attribute vec4 nextPlace;
attribute vec4 nextColor;
attribute vec2 nextCodes;
uniform mat4 matrix;
uniform sampler2D frames;
uniform vec2 frameSpacing;

struct Corner {
    vec2 position;
    vec4 color;
    vec4 frame;
    vec2 inFrame;
    bool isNext; // It belongs to the next joint.
};

const float framesPerRow = 256.0;
const float firstLink = 32768.0;
const float noLink = 65535.0;
const float wholeFrame = 32768.0;

vec2 turned(vec2 offset, float turn) {
    // Whole quarter turns are exact, which sin and cos need not be.
    float quarters = floor(turn / 16384.0);
    offset = quarters == 1.0 || quarters == 3.0 ? vec2(-offset.y, offset.x) : offset;
    offset = quarters >= 2.0 ? -offset : offset;
    float angle = (turn - quarters * 16384.0) * (6.28318531 / 65536.0);
    return angle > 0.0 ? cos(angle) * offset + sin(angle) * vec2(-offset.y, offset.x) : offset;
}

Corner expand() {
    vec2 side = 2.0 * corner - 1.0;
    vec2 position = vec2(0.0); // A joint with no link has no area.
    vec2 inFrame = corner;
    float frame = 0.0;
    bool isNext = codes.y >= firstLink && corner.x > 0.5;
    if (codes.y < firstLink) {
        position = place.xy + turned(side * place.zw, codes.x);
        frame = codes.y;
    } else if (codes.y < noLink) {
        vec4 joint = place;
        float along = codes.x;
        if (isNext) {
            joint = nextPlace;
            along = nextCodes.x == 0.0 || nextCodes.x < along ? wholeFrame : nextCodes.x;
        }
        position = joint.xy + side.y * joint.zw;
        inFrame.x = along / wholeFrame;
        frame = codes.y - firstLink;
    }
    gl_Position = matrix * vec4(position, 0.0, 1.0);
    float row = floor(frame / framesPerRow);
    vec4 region = texture2DLod(frames, (vec2(frame - row * framesPerRow, row) + 0.5) * frameSpacing, 0.0);
    return Corner(position, isNext ? nextColor : color, region, inFrame, isNext);
}
)";
static_assert(BandJoint::firstLink == 32768 && BandJoint::noLink == 65535 && BandJoint::wholeFrame == 32768);

// The picture's size is in SFML's texture matrix, which also turns a render texture the right way up.
inline constexpr const char* plainVertex = R"(
varying vec4 tint;
varying vec2 texCoords;
void main() {
    Corner at = expand();
    tint = at.color;
    texCoords = (gl_TextureMatrix[0] * vec4(at.frame.xy + at.inFrame * at.frame.zw, 0.0, 1.0)).xy;
})";

inline constexpr const char* plainFragment = R"(
uniform sampler2D image;
varying vec4 tint;
varying vec2 texCoords;
void main() {
    gl_FragColor = tint * texture2D(image, texCoords);
})";

/// By location. OpenGL 2.1 draws nothing without attribute 0, and some drivers need that one to differ between
/// vertices. The others are the three parts of an instance, and then those of the next.
inline constexpr std::array attributes{"corner", "place", "color", "codes", "nextPlace", "nextColor", "nextCodes"};

/// A triangle strip that is cut along the same diagonal as a quad of `DrawList::vertices`.
inline constexpr std::array<Vec2, 4> corners{{{1, 0}, {0, 0}, {1, 1}, {0, 1}}};

} // namespace mote::detail::shaders
