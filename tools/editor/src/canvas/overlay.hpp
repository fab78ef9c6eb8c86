#pragma once

#include "canvas/viewpoint.hpp"
#include "model/probes.hpp"
#include "mote/light.hpp"

/// What the canvas draws over the effect. Each draws into the current window.
namespace mote::editor {

void drawOutline(const Outline& outline, const ParticleSystem& system, const Viewpoint& viewpoint, bool inDetail);
void drawBounds(const Bounds& bounds, const Viewpoint& viewpoint);
/// A circle of its reach and its colour, filled as strongly as it is bright.
void drawLight(const Light& light, const Viewpoint& viewpoint);
void drawEmitter(Vec2 place, ImU32 color, bool isHovered);
void drawGrip(Vec2 place, std::optional<Vec2> anchor, bool isHovered);
/// Darkens all that is outside the rectangle, which is in the world.
void drawCrop(Vec2 corner, Vec2 extent, const Viewpoint& viewpoint);
/// Between the world's pixels, if they are large enough.
void drawPixelGrid(const Viewpoint& viewpoint);

/// Pixels at a scale of 1, within which the pointer takes hold of an emitter's ring or a grip.
inline constexpr float gripReach = 11;

} // namespace mote::editor
