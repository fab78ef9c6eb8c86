#include "passes.hpp"

#include "instance_shaders.hpp"
#include "mote/error.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

constexpr const char* passVertex = R"(
attribute vec2 position;
uniform mat4 matrix;
varying vec2 place;
void main() {
    place = position;
    gl_Position = matrix * vec4(position, 0.0, 1.0);
})";

constexpr const char* passPrelude = R"(
uniform mat4 matrix;
uniform sampler2D surface;
varying vec2 place;
vec2 surfaceAt(vec2 position) {
    return (matrix * vec4(position, 0.0, 1.0)).xy * 0.5 + 0.5;
}
)";

} // namespace

Bounds transformed(const sf::Transform& transform, const Bounds& box) {
    const auto corner = [&](float x, float y) {
        const Vec3 point = transform.transformPoint({x, y});
        return Bounds{point, point};
    };
    return unionOf(unionOf(corner(box.min.x, box.min.y), corner(box.max.x, box.min.y)),
                   unionOf(corner(box.min.x, box.max.y), corner(box.max.x, box.max.y)));
}

sf::RenderStates Destination::scratchStates(const sf::BlendMode& blend) const {
    sf::RenderStates scratch{states.transform};
    scratch.blendMode = blend;
    return scratch;
}

Bounds Destination::around(const Bounds& box, float margin) const {
    const float slack = 4 / zoom;
    // The view comes first, so that it also stands in for NaN.
    return {{std::max(view.min.x - slack, box.min.x - margin), std::max(view.min.y - slack, box.min.y - margin)},
            {std::min(view.max.x + slack, box.max.x + margin), std::min(view.max.y + slack, box.max.y + margin)}};
}

ShaderProgram& Passes::program(const char* fragment) {
    auto found = m_programs.find(fragment);
    if (found == m_programs.end()) {
        const std::string version = shaders::version;
        found = m_programs
                    .try_emplace(fragment, m_device, version + passVertex, version + passPrelude + fragment,
                                 std::array{"position"})
                    .first;
    }
    if (!found->second.isLinked()) {
        throw Error{"the graphics driver refuses a material's pass: " + found->second.log()};
    }
    return found->second;
}

void Passes::fill(const Bounds& box) {
    const auto corner = [](float x, float y) { return Vertex{{x, y}, {}, {}}; };
    const auto [left, top, right, bottom] = std::array{box.min.x, box.min.y, box.max.x, box.max.y};
    if (left < right && top < bottom) {
        m_drawer.draw(std::array{corner(left, top), corner(right, top), corner(right, bottom), corner(left, top),
                                 corner(right, bottom), corner(left, bottom)});
        ++drawCalls;
    }
}

} // namespace mote::detail
