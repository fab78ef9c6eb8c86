#pragma once

#include "mote/ports.hpp"

#include <cstdint>
#include <memory>
#include <vector>

/// Shapes for `StartPosition`, centred on the emitter, in pixels. Each is covered evenly.
namespace mote {

namespace detail {
/// What `prepare` has worked out, which copies share.
struct ShapeTable {
    std::shared_ptr<const std::vector<float>> numbers{};
};
} // namespace detail

struct Point {
    static constexpr auto name = "Point";
    static constexpr auto help = "At the emitter.";

    static void describe(Fields& /*f*/) {}
    static void place(RawBatch& /*batch*/, const Placement& /*placement*/) {}
};

/// Heads to the left of the way from `from` to `to`: up, for a line that runs right.
struct Line {
    static constexpr auto name = "Line";
    static constexpr auto help = "Along a straight line.";

    Input<Vec3> from{-50, 0};
    Input<Vec3> to{50, 0};

    void describe(Fields& f);
    void place(RawBatch& batch, const Placement& placement) const;
};

/// Heads as each of its lines does: outwards, for a clockwise outline.
struct Polyline {
    static constexpr auto name = "Polyline";
    static constexpr auto help = "Along lines through points.";

    std::vector<Vec3> points{{-50, 0}, {50, 0}};
    bool closed = false;
    std::vector<int> gaps{}; ///< The points, counted from 0, to which no line leads.

    detail::ShapeTable table{};

    void describe(Fields& f);
    void prepare();
    void place(RawBatch& batch, const Placement& placement) const;
};

/// A rectangle, or a cuboid if it has a depth. Heads outwards.
struct Box {
    static constexpr auto name = "Box";
    static constexpr auto help = "In a rectangle or a cuboid.";

    Input<Vec3> size{100, 100};
    bool edge = false; ///< The outline or the faces alone.

    void describe(Fields& f);
    void place(RawBatch& batch, const Placement& placement) const;
};

/// A disc, ring, arc or ellipse in the plane of x and y. Heads outwards.
struct Disc {
    static constexpr auto name = "Disc";
    static constexpr auto help = "In a disc, a ring, an arc or an ellipse.";

    Input<float> radius = 50;
    Input<float> innerRadius = 0;
    bool edge = false;          ///< The rim alone.
    Input<float> direction = 0; ///< Degrees: the middle of the arc.
    Input<float> arc = 360;     ///< Degrees.
    int fan = 0;                ///< If not 0, newborns take this many evenly spaced angles in turn.
    Input<Vec2> stretch{1, 1};

    Reads<float> birthIndex = param::birthIndex;

    void describe(Fields& f);
    void place(RawBatch& batch, const Placement& placement) const;
};

/// Heads outwards. A 2D system gets its shadow.
struct Sphere {
    static constexpr auto name = "Sphere";
    static constexpr auto help = "In a ball.";

    Input<float> radius = 50;
    Input<float> innerRadius = 0;
    bool edge = false; ///< The surface alone.

    void describe(Fields& f);
    void place(RawBatch& batch, const Placement& placement) const;
};

/// The part of a sphere that lies around an axis, or of a disc in a 2D system. Heads away from the tip.
struct Cone {
    static constexpr auto name = "Cone";
    static constexpr auto help = "In a wedge or a cone.";

    Vec3 axis{0, -1, 0};
    Input<float> spread = 45; ///< Degrees, the full angle.
    Input<float> length = 0;
    bool edge = false; ///< The far end alone.

    void describe(Fields& f);
    void place(RawBatch& batch, const Placement& placement) const;
};

/// The opaque pixels of an image. Heads away from the image's centre.
struct ImageShape {
    static constexpr auto name = "ImageShape";
    static constexpr auto help = "On the opaque pixels of an image.";

    Texture image{};       ///< With its pixels, which loading an effect file reads in.
    float pixelSize = 1;   ///< Of one of the image's pixels.
    float threshold = 0.5; ///< The least alpha that counts as opaque.
    bool edge = false;     ///< Only pixels that border on a clear one.

    detail::ShapeTable table{};

    void describe(Fields& f);
    void prepare();
    void place(RawBatch& batch, const Placement& placement) const;
};

} // namespace mote
