#pragma once

#include "mote/effectors/curve.hpp"
#include "mote/error.hpp"
#include "span.hpp"

#include <optional>

/// A libGDX effect as its file has it: milliseconds, and y up.
namespace mote::detail::gdx {

/// low + curve * (high - low), or low + curve * high if it is relative. Each of the two is drawn by itself.
struct Scaled {
    bool isActive = false;
    Span low{};
    Span high{};
    bool isRelative = false;
    bool isIndependent = false; ///< Drawn for each particle, and not for each cycle.
    Curve curve{1};

    [[nodiscard]] bool hasCurve() const { return curve.keys.size() > 1; }
    /// The one draw that it comes to, if it does not change and needs no more.
    [[nodiscard]] std::optional<Span> asSpan() const;
    /// Whether a key of its curve makes it 0, whatever is drawn.
    [[nodiscard]] bool reachesZero() const;
    [[nodiscard]] Scaled times(float factor) const;
};

enum class SpawnShape : std::uint8_t { point, line, square, ellipse };
enum class Side : std::uint8_t { both, top, bottom };
enum class SpriteMode : std::uint8_t { single, random, animated };

struct Emitter {
    std::string name;
    Span delay, duration, offsetX, offsetY;
    std::size_t fewest = 0, most = 0;
    Scaled emission, life, lifeOffset, spawnWidth, spawnHeight;
    Scaled width, height, velocity, angle, rotation, wind, gravity, transparency;
    SpawnShape shape = SpawnShape::point;
    bool onEdges = false;
    Side side = Side::both;
    Curve tint;
    bool isAttached = false, isContinuous = false, isAligned = false, isAdditive = false;
    bool isPremultiplied = false; ///< Of its images.
    SpriteMode spriteMode = SpriteMode::single;
    std::vector<std::string> images;
    std::size_t imagesLine = 0;
};

/// Throws `Error`.
[[nodiscard]] std::vector<Emitter> parse(std::string_view text, Diagnostics& warnings);

} // namespace mote::detail::gdx
