#pragma once

#include "mote/material.hpp"

#include <cstddef>

namespace mote {

/// What a material needs of a particle, beside each of its vertices or instances. It is six vectors of four floats.
struct ParticleValues {
    Region frame;
    Region nextFrame;

    Vec2 scroll;
    Vec2 maskScroll;

    float erosion = 0;
    float rampScale = 0;
    float glow = 0;
    float distortion = 0;

    Vec3 shaderValues;
    float normalizedAge = 0;

    float frameShare = 0; ///< Of `nextFrame`.
    float additive = 0;
    float random = 0; ///< From 0 to 1; the same all along a band.
    float along = 0;  ///< In a band: from 0 at its tail to 1 at its head.
};

/// How a run with a material is drawn. Its colours are straight, and it is meant for a shader that gives premultiplied
/// ones.
struct Shading {
    const Material* material = nullptr; ///< Null for a plain run. It lasts until what was drawn next changes.
    std::size_t firstValues = 0;        ///< An index into `DrawList::values()`, for the run's first vertex or instance.
    Bounds extent{};                    ///< Holds all of the run.
    float threshold = 0;                ///< `param::threshold`.
    Color edgeTint{}; ///< For the colours of the material's edges and rims: the system's tint, without its alpha.
    bool isBand = false;
    bool textureIsPremultiplied = true;
    bool premultiplyColor = true; ///< As in `Blend`.
};

} // namespace mote
