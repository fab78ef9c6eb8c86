#include "layer.hpp"

#include <cmath>

namespace mote::detail {
namespace {

constexpr const char* clearFragment = "void main() { gl_FragColor = vec4(0.0); }";

constexpr const char* layerFragment = R"(
uniform vec2 size;      // Of the surface, in pixels.
uniform float cell;     // The size of a square, or 0.
uniform vec4 threshold; // Its level, softness, edge width and opacity. The opacity is negative if there is none.
uniform vec4 edgeColor;
uniform vec4 rimColor;
uniform vec2 rimOffset;
uniform vec4 factors;

vec4 layerAt(vec2 position) {
    vec2 at = surfaceAt(position);
    return texture2D(surface, cell > 0.0 ? (floor(at * size + 0.25) + 0.5) / size : at);
}

void main() {
    vec2 position = cell > 0.0 ? (floor(place / cell) + 0.5) * cell : place;
    vec4 color = layerAt(position);
    float width = max(threshold.y, cell > 0.0 ? 1e-6 : max(fwidth(color.a), 1e-6));
    if (threshold.w >= 0.0) {
        vec3 depths = vec3(color.a, color.a - threshold.z, layerAt(position + rimOffset).a - threshold.z) - threshold.x;
        vec3 inside = clamp(depths / width + 0.5, 0.0, 1.0);
        vec4 body = vec4(color.rgb / max(color.a, 1e-4), 1.0) * threshold.w;
        body = mix(body, vec4(rimColor.rgb, 1.0), (1.0 - inside.z) * rimColor.a);
        body = mix(body, vec4(edgeColor.rgb, 1.0), (1.0 - inside.y) * edgeColor.a);
        color = color.a > 0.0 ? body * inside.x : vec4(0.0);
    }
    gl_FragColor = color * factors;
})";

} // namespace

sf::RenderTarget& Layer::begin(Passes& passes, const Destination& destination, const Shading& shading) {
    m_surface.cover(passes.device(), destination.target);
    const Material& material = *shading.material;
    const Vec2 rim = material.threshold.value_or(Threshold{}).rimOffset;
    const ActiveProgram program{passes.program(clearFragment), m_surface.target(),
                                destination.scratchStates(sf::BlendNone)};
    passes.fill(
        destination.around(shading.extent, 2 * material.pixelSize + std::hypot(rim.x, rim.y) + 4 / destination.zoom));
    return m_surface.target();
}

void Layer::draw(Passes& passes, const Destination& destination, const Shading& shading, sf::RenderTarget& target,
                 const sf::RenderStates& states, Color factors) {
    const Material& material = *shading.material;
    const Threshold threshold = material.threshold.value_or(Threshold{.opacity = -1});
    const Color none{0, 0, 0, 0};
    const unsigned texture = m_surface.finish();
    ActiveProgram program{passes.program(layerFragment), target, states};
    program.bind("surface", texture);
    program.set("size", Vec2{m_surface.target().getSize()});
    program.set("cell", material.pixelSize);
    program.set("threshold", Color{shading.threshold, threshold.softness, threshold.edgeWidth, threshold.opacity});
    program.set("edgeColor", threshold.edgeWidth > 0 ? threshold.edgeColor * shading.edgeTint : none);
    program.set("rimColor", threshold.rimOffset != Vec2{} ? threshold.rimColor * shading.edgeTint : none);
    program.set("rimOffset", threshold.rimOffset);
    program.set("factors", factors);
    passes.fill(destination.around(shading.extent, material.pixelSize));
}

} // namespace mote::detail
