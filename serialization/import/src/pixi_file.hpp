#pragma once

#include "config.hpp"
#include "mote/effectors/curve.hpp"
#include "mote/look.hpp"
#include "span.hpp"

/// A PixiJS emitter, from either edition's file. A legacy one means what version 5 upgrades it to.
namespace mote::detail::pixi {

/// A value over life.
struct Track {
    Curve curve{1};
    Curve ease{};      ///< Warps the age, if it has keys.
    Span factor{1, 1}; ///< Drawn for each particle.
};

/// The particle goes along its heading at the speed, and lies to one side of that line by the formula.
struct Path {
    std::string formula;
    Track speed;
};

struct Spawn {
    enum class Kind : std::uint8_t { point, rectangle, ring, burst, chains };

    Kind kind = Kind::point;
    Vec2 center{};
    Vec2 size{};
    Span radius{};      ///< Of a ring or a burst.
    bool turns = false; ///< The ring adds its angle to the rotation.
    float start = 0;    ///< Degrees, of a burst.
    float spacing = 0;
    std::vector<std::vector<Vec2>> chains{};
};

/// A still image is one with a single frame.
struct Animation {
    std::vector<std::string> frames{};
    std::optional<float> rate{}; ///< Unset to fit the particle's life.
    bool loops = false;
};

struct Emitter {
    Span lifetime;
    float interval = 1;
    std::size_t perWave = 1;
    float chance = 1;
    std::optional<std::int64_t> waves;
    std::size_t capacity = 0;
    Vec2 position;
    bool addsAtBack = false;
    bool emits = true;
    Curve ease;

    Track alpha, scale;
    Track color{{Color{}}};
    Track speed{{0}};
    std::optional<Path> path; ///< Wins over other motion.
    std::optional<Vec2> acceleration;
    float speedLimit = 0;
    bool facesVelocity = false;
    Span startRotation, spin;
    float spinAcceleration = 0;
    std::optional<float> fixedRotation;
    Blend blend;
    Spawn spawn;
    std::vector<Animation> animations;
    bool takesThemInTurn = false;
};

/// Throws `Error`. Diagnostics have pointers, and no lines.
[[nodiscard]] Emitter parse(const JsonIn& json, Diagnostics& warnings);

} // namespace mote::detail::pixi
