#pragma once

#include "mote/ports.hpp"

#include <cstdint>
#include <memory>
#include <vector>

/// Shapes for `StartPosition`, centred on the emitter, in pixels. Each is covered evenly, and gives each newborn a
/// heading, along which `StartVelocity` can launch it.
namespace mote {

namespace detail {
/// The lookup table that a shape's `prepare` builds. Copies of the shape share it.
struct ShapeTable {
    std::shared_ptr<const std::vector<float>> numbers{};
};
} // namespace detail

struct Point {
    static constexpr auto name = "Point";
    static constexpr auto help = "At the emitter.";
    using SharesBatches = Point;

    static void describe(Fields& /*f*/) {}
    static void place(RawBatch& /*batch*/, const Placement& /*placement*/) {}
};

struct Line {
    static constexpr auto name = "Line";
    static constexpr auto help =
        "Along a straight line. The heading is to its left, which is up for a line that runs right.";
    using SharesBatches = Line;

    Input<Vec3> from{-50, 0};
    Input<Vec3> to{50, 0};

    void describe(Fields& f);
    void place(RawBatch& batch, const Placement& placement) const;
};

struct Polyline {
    static constexpr auto name = "Polyline";
    static constexpr auto help =
        "Along lines through points. The heading is to their left, which is outwards for a clockwise outline.";
    using SharesBatches = Polyline;

    std::vector<Vec3> points{{-50, 0}, {50, 0}};
    bool closed = false;
    std::vector<int> gaps{}; ///< The points, counted from 0, to which no line leads.

    detail::ShapeTable table{};

    void describe(Fields& f);
    void prepare();
    void place(RawBatch& batch, const Placement& placement) const;
};

struct Box {
    static constexpr auto name = "Box";
    static constexpr auto help = "In a rectangle, or a cuboid if it has a depth. The heading is outwards.";
    using SharesBatches = Box;

    Input<Vec3> size{100, 100};
    bool edge = false; ///< The outline or the faces alone.

    void describe(Fields& f);
    void place(RawBatch& batch, const Placement& placement) const;
};

struct Disc {
    static constexpr auto name = "Disc";
    static constexpr auto help =
        "In a disc, a ring, an arc or an ellipse, in the plane of x and y. The heading is outwards.";
    using SharesBatches = Disc;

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

struct Sphere {
    static constexpr auto name = "Sphere";
    static constexpr auto help = "In a ball, which a 2D system flattens. The heading is outwards.";
    using SharesBatches = Sphere;

    Input<float> radius = 50;
    Input<float> innerRadius = 0;
    bool edge = false; ///< The surface alone.

    void describe(Fields& f);
    void place(RawBatch& batch, const Placement& placement) const;
};

struct Cone {
    static constexpr auto name = "Cone";
    static constexpr auto help = "In a cone with a round end, or in a wedge in 2D. The heading is away from the tip.";
    using SharesBatches = Cone;

    Vec3 axis{0, -1, 0};
    Input<float> spread = 45; ///< Degrees, the full angle.
    Input<float> length = 0;
    bool edge = false; ///< The far end alone.

    void describe(Fields& f);
    void place(RawBatch& batch, const Placement& placement) const;
};

struct ImageShape {
    static constexpr auto name = "ImageShape";
    static constexpr auto help = "On the opaque pixels of an image. The heading is away from its centre.";
    using SharesBatches = ImageShape;

    Texture image{};       ///< With its pixels, which loading an effect file reads in.
    float pixelSize = 1;   ///< The size of one of the image's pixels.
    float threshold = 0.5; ///< The least alpha that counts as opaque.
    bool edge = false;     ///< Only pixels that border on a clear one.

    detail::ShapeTable table{};

    void describe(Fields& f);
    void prepare();
    void place(RawBatch& batch, const Placement& placement) const;
};

} // namespace mote
