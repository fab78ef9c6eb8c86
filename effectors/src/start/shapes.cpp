#include "mote/effectors/shapes.hpp"

#include "common/columns.hpp"
#include "common/field_rules.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "start/shapes.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "start/spread.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// The vector scaled to length 1, or the x axis where it is 0.
HWY_INLINE Vectors headingOf(const Vectors& v) {
    const Floats inverse = inverseOrZero(length(v));
    return {select(inverse > 0.f, v.x * inverse, 1.f), v.y * inverse, v.z * inverse};
}

HWY_INLINE void placeOnLine(const Vectors& from, const Vectors& to, Floats share, const Placement& out, std::size_t i) {
    const Vectors along = to - from;
    store(from + along * share, out.position, i);
    store(headingOf({along.y, -along.x, 0.f}), out.heading, i);
}

HWY_INLINE Floats cubeRoot(Floats x) {
    return exp(log(x) * (1.f / 3));
}

/// A point that is spread evenly over the cap of the unit sphere around z whose rim has the cosine `lowest`.
HWY_INLINE Vectors onCap(Floats lowest, Floats height, Floats turn) {
    const Floats z = lerp(1.f, lowest, height);
    const Floats across = sqrt(max(1.f - z * z, 0.f));
    const auto [cos, sin] = direction(turn * 360.f);
    return {across * cos, across * sin, z};
}

void placeLine(const Line& line, RawBatch& batch, const Placement& out) {
    const RawColumns3 from = read3(batch, line.from);
    const RawColumns3 to = read3(batch, line.to);
    const float* share = batch.random(0);
    MOTE_FOR_VECTORS (i, batch.size()) {
        placeOnLine(load(from, i), load(to, i), load(share + i), out, i);
    }
}

void placePolyline(const Polyline& polyline, RawBatch& batch, const Placement& out) {
    const std::size_t count = polyline.table.numbers->size() / 4;
    const float* distance = polyline.table.numbers->data();
    const float* x = distance + count;
    const float* y = x + count;
    const float* z = y + count;
    const float* share = batch.random(0);
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Floats along = load(share + i) * distance[count - 1];
        const Bits first = lastAtMost(distance, count - 1, along);
        const Bits second = first + 1U;
        const Floats start = gather(distance, first);
        placeOnLine({gather(x, first), gather(y, first), gather(z, first)},
                    {gather(x, second), gather(y, second), gather(z, second)},
                    (along - start) * inverseOrZero(gather(distance, second) - start), out, i);
    }
}

void placeBox(const Box& box, RawBatch& batch, const Placement& out) {
    const RawColumns3 sizes = read3(batch, box.size);
    const RawColumns3 shares{{{batch.random(0)}, {batch.random(1)}, {batch.random(2)}}};
    const float* faces = box.edge ? batch.random(3) : nullptr;
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Vectors size = load(sizes, i);
        Vectors unit = load(shares, i) - Vectors{0.5f, 0.5f, 0.5f};
        Vectors outwards{unit.x * size.x, unit.y * size.y, unit.z * size.z};
        if (box.edge) {
            // Picks a pair of faces by area, or of sides by length, and then the nearer of the two.
            const Mask isFlat = size.z <= 0.f;
            const Floats depth = select(isFlat, 1.f, size.z);
            const Floats acrossX = size.y * depth;
            const Floats acrossY = size.x * depth;
            const Floats pick = load(faces + i) * (acrossX + acrossY + select(isFlat, 0.f, size.x * size.y));
            const Mask onX = pick < acrossX;
            const Mask onZ = (pick >= acrossX + acrossY) & !isFlat;
            const Mask onY = !(onX | onZ);
            outwards = {select(onX, sign(unit.x), 0.f), select(onY, sign(unit.y), 0.f), select(onZ, sign(unit.z), 0.f)};
            unit = {select(onX, outwards.x * 0.5f, unit.x), select(onY, outwards.y * 0.5f, unit.y),
                    select(onZ, outwards.z * 0.5f, unit.z)};
        }
        store({unit.x * size.x, unit.y * size.y, unit.z * size.z}, out.position, i);
        store(headingOf(outwards), out.heading, i);
    }
}

void placeDisc(const Disc& disc, RawBatch& batch, const Placement& out) {
    const float* deviation = anglesInSpread(batch, batch.read(disc.arc), disc.fan, disc.birthIndex);
    const RawColumn middle = batch.read(disc.direction);
    const RawColumn outer = batch.read(disc.radius);
    const RawColumn inner = batch.read(disc.innerRadius);
    const RawColumn stretchX = batch.read(disc.stretch, 0);
    const RawColumn stretchY = batch.read(disc.stretch, 1);
    const float* area = batch.random(1);
    MOTE_FOR_VECTORS (i, batch.size()) {
        const auto [cos, sin] = direction(load(middle, i) + load(deviation + i));
        const Floats far = load(outer, i);
        const Floats near = load(inner, i);
        const Floats radius = disc.edge ? far : sqrt(max(lerp(near * near, far * far, load(area + i)), 0.f));
        store({radius * cos * load(stretchX, i), radius * sin * load(stretchY, i), 0.f}, out.position, i);
        store({cos, sin, 0.f}, out.heading, i);
    }
}

void placeSphere(const Sphere& sphere, RawBatch& batch, const Placement& out) {
    const RawColumn outer = batch.read(sphere.radius);
    const RawColumn inner = batch.read(sphere.innerRadius);
    const RawColumns3 shares{{{batch.random(0)}, {batch.random(1)}, {batch.random(2)}}};
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Vectors share = load(shares, i);
        const Vectors heading = onCap(-1.f, share.x, share.y);
        const Floats far = load(outer, i);
        const Floats near = load(inner, i);
        const Floats radius = sphere.edge ? far : cubeRoot(lerp(near * near * near, far * far * far, share.z));
        store(heading * radius, out.position, i);
        store(heading, out.heading, i);
    }
}

void placeCone(const Cone& cone, RawBatch& batch, const Placement& out) {
    const RawColumn spread = batch.read(cone.spread);
    const RawColumn reach = batch.read(cone.length);
    const RawColumns3 shares{{{batch.random(0)}, {batch.random(1)}, {batch.random(2)}}};
    const bool isFlat = batch.dimensions() == 2;
    const Vectors axis = headingOf({cone.axis.x, cone.axis.y, isFlat ? 0 : cone.axis.z});
    const Vectors side = headingOf({-axis.y, axis.x, 0.f});
    const Vectors up = cross(axis, side);
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Vectors share = load(shares, i);
        Vectors heading{};
        Floats distance{};
        if (isFlat) {
            const auto [cos, sin] = direction((share.x - 0.5f) * load(spread, i));
            heading = axis * cos + side * sin;
            distance = sqrt(share.z);
        } else {
            const Vectors onAxis = onCap(direction(load(spread, i) * 0.5f).cos, share.x, share.y);
            heading = side * onAxis.x + up * onAxis.y + axis * onAxis.z;
            distance = cubeRoot(share.z);
        }
        store(heading * (cone.edge ? load(reach, i) : distance * load(reach, i)), out.position, i);
        store(heading, out.heading, i);
    }
}

void placeImage(const ImageShape& shape, RawBatch& batch, const Placement& out) {
    const std::vector<float>& corners = *shape.table.numbers;
    const std::size_t count = corners.size() / 2;
    const RawColumns3 shares{{{batch.random(0)}, {batch.random(1)}, {batch.random(2)}}};
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Vectors share = load(shares, i);
        const Bits pixel =
            shiftLeft<1>(roundToBits(min(floor(share.z * static_cast<float>(count)), static_cast<float>(count - 1))));
        const Vectors point =
            Vectors{gather(corners.data(), pixel) + share.x, gather(corners.data() + 1, pixel) + share.y, 0.f} *
            shape.pixelSize;
        store(point, out.position, i);
        store(headingOf(point), out.heading, i);
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {
namespace {

constexpr std::size_t mostImagePixels = std::size_t{2048} * 2048;

void describeRadii(Fields& f, Input<float>& radius, Input<float>& innerRadius) {
    f("radius", radius, {.min = 0, .unit = "px", .help = "The outer one.", .required = true});
    f("innerRadius", innerRadius, {.min = 0, .unit = "px", .help = "Of the hollow."});
    const bool areConstant = radius.isConstant() && innerRadius.isConstant();
    f.require(!areConstant || !(innerRadius.constant[0] > radius.constant[0]), "innerRadius", "must not exceed radius");
}

bool isOpaque(const ImageShape& shape, unsigned x, unsigned y) {
    const Image& image = *shape.image.image;
    // Coordinates left of or above the image wrap to large ones.
    return x < image.width && y < image.height &&
           static_cast<float>(image.pixels[(std::size_t{y} * image.width + x) * 4 + 3]) >= shape.threshold * 255;
}

} // namespace

void Line::describe(Fields& f) {
    f("from", from, {.unit = "px", .help = "One end.", .required = true});
    f("to", to, {.unit = "px", .help = "The other.", .required = true});
}

void Line::place(RawBatch& batch, const Placement& placement) const {
    MOTE_DISPATCH(placeLine, *this, batch, placement);
}

void Polyline::describe(Fields& f) {
    f("points", points, {.unit = "px", .help = "The corners, in order.", .required = true});
    f("closed", closed, {.help = "Whether the last is joined to the first."});
    f("gaps", gaps, {.min = 1, .help = "The points, counted from 0, to which no line leads."});
    f.require(std::ranges::is_sorted(gaps) && (gaps.empty() || gaps.back() < std::ssize(points)), "gaps",
              "must be some of the points, in order");
    f.require(points.size() >= 2, "points", "must be at least two");
}

/// Builds a table of four rows: the distance along the line to each corner, and the corners' x, y and z.
void Polyline::prepare() {
    const std::size_t count = points.size() + (closed ? 1 : 0);
    std::vector<float> rows(4 * count);
    for (std::size_t k = 0; k < count; ++k) {
        const Vec3 corner = points[k % points.size()];
        const bool isGap = std::ranges::binary_search(gaps, static_cast<int>(k));
        rows[k] = k == 0 ? 0 : rows[k - 1] + (isGap ? 0 : length(corner - points[k - 1]));
        rows[count + k] = corner.x;
        rows[2 * count + k] = corner.y;
        rows[3 * count + k] = corner.z;
    }
    table.numbers = std::make_shared<const std::vector<float>>(std::move(rows));
}

void Polyline::place(RawBatch& batch, const Placement& placement) const {
    MOTE_DISPATCH(placePolyline, *this, batch, placement);
}

void Box::describe(Fields& f) {
    f("size", size, {.min = 0, .unit = "px", .help = "Width, height and any depth.", .required = true});
    f("edge", edge, {.help = "The outline or the faces alone."});
}

void Box::place(RawBatch& batch, const Placement& placement) const {
    MOTE_DISPATCH(placeBox, *this, batch, placement);
}

void Disc::describe(Fields& f) {
    describeRadii(f, radius, innerRadius);
    f("edge", edge, {.help = "The rim alone."});
    f("direction", direction, {.unit = "degrees", .help = "The middle of the arc."});
    f("arc", arc, {.min = 0, .max = 360, .unit = "degrees", .help = "The full angle."});
    f("fan", fan, {.min = 0, .max = 65536, .help = "If not 0, newborns take this many evenly spaced angles in turn."});
    f("stretch", stretch, {.help = "Along x and y, for an ellipse."});
    if (fan > 0) {
        f.internal("birthIndex", birthIndex);
    }
}

void Disc::place(RawBatch& batch, const Placement& placement) const {
    MOTE_DISPATCH(placeDisc, *this, batch, placement);
}

void Sphere::describe(Fields& f) {
    describeRadii(f, radius, innerRadius);
    f("edge", edge, {.help = "The surface alone."});
}

void Sphere::place(RawBatch& batch, const Placement& placement) const {
    MOTE_DISPATCH(placeSphere, *this, batch, placement);
}

void Cone::describe(Fields& f) {
    describeAxis(f, "axis", axis, "From the tip, through the middle.");
    f("spread", spread, {.min = 0, .max = 360, .unit = "degrees", .help = "The full angle."});
    f("length", length, {.min = 0, .unit = "px", .help = "From the tip."});
    f("edge", edge, {.help = "The far end alone."});
}

void Cone::place(RawBatch& batch, const Placement& placement) const {
    MOTE_DISPATCH(placeCone, *this, batch, placement);
}

void ImageShape::describe(Fields& f) {
    f("image", image, {.help = "Of at most 2048 x 2048 pixels.", .required = true, .needsPixels = true});
    f("pixelSize", pixelSize, {.min = 0, .unit = "px", .help = "Of one of the image's pixels."});
    f("threshold", threshold, {.min = 0, .max = 1, .help = "The least alpha that counts as opaque."});
    f("edge", edge, {.help = "Only pixels that border on a clear one."});
    f.require(image.image != nullptr, "image", "must have its pixels loaded");
    f.require(!image.image || image.image->pixels.size() <= 4 * mostImagePixels, "image",
              "must have at most 2048 x 2048 pixels");
    f.require(!table.numbers || !table.numbers->empty(), "image", "has no opaque pixel");
}

/// Builds a table of the x and y of the top left corner of each pixel in the shape.
void ImageShape::prepare() {
    auto corners = std::make_shared<std::vector<float>>();
    const Image& pixels = *image.image;
    for (unsigned y = 0; y < pixels.height; ++y) {
        for (unsigned x = 0; x < pixels.width; ++x) {
            const bool isInner = edge && isOpaque(*this, x - 1, y) && isOpaque(*this, x + 1, y) &&
                                 isOpaque(*this, x, y - 1) && isOpaque(*this, x, y + 1);
            if (isOpaque(*this, x, y) && !isInner) {
                corners->push_back(static_cast<float>(x) - static_cast<float>(pixels.width) / 2);
                corners->push_back(static_cast<float>(y) - static_cast<float>(pixels.height) / 2);
            }
        }
    }
    table.numbers = std::move(corners);
}

void ImageShape::place(RawBatch& batch, const Placement& placement) const {
    MOTE_DISPATCH(placeImage, *this, batch, placement);
}

} // namespace mote
#endif
