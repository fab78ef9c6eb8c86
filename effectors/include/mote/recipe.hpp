#pragma once

#include "mote/effectors/curve.hpp"
#include "mote/effectors/shapes.hpp"
#include "mote/particle_system.hpp"

#include <optional>
#include <string>

namespace mote {

/// A whole effect in one flat struct, in seconds, pixels and degrees. `{min, max}` makes a number random.
struct Recipe {
    std::string name = "effect";

    Input<float> burst = 0; ///< Particles at the start, and at each loop.
    Input<float> rate = 0;  ///< Particles a second.
    std::optional<float> duration{};
    bool loop = false;
    float prewarm = 0;
    std::optional<std::size_t> capacity{};
    Space space = Space::world;

    Input<float> lifetime = 1;
    Shape shape = Point{};
    Input<float> speed = 0;
    Input<float> direction = 0; ///< 0 is right, and -90 up.
    Input<float> spread = 360;
    Input<Vec3> gravity{};
    Input<float> drag = 0;

    Input<float> size = 8;
    Curve sizeOverLife{}; ///< Multiplies the size: numbers, or a `Vec2` for width and height apart.
    Input<float> angle = 0;
    Input<float> spin = 0;
    bool faceVelocity = false;

    Input<Color> color{};
    Curve colorOverLife{}; ///< Multiplies the colour.
    Curve alphaOverLife{}; ///< Multiplies the alpha.
    float fadeIn = 0;      ///< Seconds.
    float fadeOut = 0;

    Texture texture{};
    float softness = 0.5;
    Blend blend{};
};

/// An ordinary system with just the effectors that the recipe needs. Throws `Error` if it is not valid.
[[nodiscard]] ParticleSystem build(const Recipe& recipe);

} // namespace mote
