#include "oriented_sprites.hpp"

#include "mote/math.hpp"
#include "quads.hpp"

#include <Eigen/Geometry>

#include <bit>

namespace mote::detail {
namespace {

/// The unit vectors along a sprite's width and down its height. The normal wins over the axis; with no normal, it turns
/// about its axis to face the viewer.
std::pair<Vec3, Vec3> spriteAxes(Vec3 axis, Vec3 normal, Vec3 toViewer) {
    const Eigen::Vector3f up = (axis != Vec3{} ? axis : Vec3{0, -1, 0}).to<Eigen::Vector3f>().normalized();
    const Eigen::Vector3f front = (normal != Vec3{} ? normal : toViewer).to<Eigen::Vector3f>().normalized();
    const Eigen::Vector3f across = up.cross(front);
    const Eigen::Vector3f right = across.norm() > 1e-4f ? across.normalized() : front.unitOrthogonal();
    return {Vec3::from(right), Vec3::from(normal != Vec3{} ? right.cross(front) : Eigen::Vector3f{-up})};
}

Vec3 vectorAt(const std::array<RawColumn, 3>& components, std::size_t index) {
    return {components[0][index], components[1][index], components[2][index]};
}

} // namespace

std::size_t writeOrientedSprites(const DrawSetup& setup, const DrawColumns& columns, const MeasuredSprites& sprites,
                                 const SpriteOutput& output) {
    const Transform& transform = setup.appearance.transform;
    std::size_t written = 0;
    for (std::size_t sprite = 0; sprite < sprites.count; ++sprite) {
        const std::size_t index = sprites.first + sprite;
        if (!columns.alive(index)) {
            continue;
        }
        const Vec3 center = transform.point(vectorAt(columns.position, index));
        const auto [right, down] = spriteAxes(transform.vector(vectorAt(columns.axis, index)),
                                              transform.vector(vectorAt(columns.normal, index)),
                                              setup.camera != nullptr ? center * -1 : Vec3{0, 0, -1});
        const float cos = math::cosDegrees(columns.angle[index]);
        const float sin = math::sinDegrees(columns.angle[index]);
        const Vec3 toRightEdge = (right * cos + down * sin) * sprites.halfWidth[sprite];
        const Vec3 toBottomEdge = (down * cos - right * sin) * sprites.halfHeight[sprite];

        const Region frame = setup.frames[static_cast<std::size_t>(sprites.frame[sprite])];
        const auto color = std::bit_cast<std::uint32_t>(sprites.colors[sprite]);
        bool isBehindCamera = false;
        const auto corner = [&](float u, float v) {
            const Projected point = project(setup, center + toRightEdge * (2 * u - 1) + toBottomEdge * (2 * v - 1));
            isBehindCamera |= point.zoom == 0;
            return Corner{point.position, color, frame.position + Vec2{u * frame.size.x, v * frame.size.y}};
        };
        std::array corners{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
        if (isBehindCamera) {
            corners.fill(corners[0]);
        }
        writeQuad(corners, static_cast<Vertex*>(output.records) + written * verticesPerQuad);
        if (output.keys != nullptr) {
            output.keys[written] = output.sort == Sort::topFirst ? project(setup, center).position.y : -center.z;
        }
        ++written;
    }
    return written;
}

} // namespace mote::detail
