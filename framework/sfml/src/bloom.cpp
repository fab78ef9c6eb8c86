#include "bloom.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mote::detail {
namespace {

constexpr const char* copyFragment = R"(
uniform float most;
void main() {
    gl_FragColor = min(texture2D(surface, surfaceAt(place)), most);
})";

/// The widest blur that `blurFragment` has taps for, as a standard deviation in pixels.
constexpr float widestBlur = 3;

constexpr const char* blurFragment = R"(
uniform vec2 pixel;
uniform float deviation;
void main() {
    vec2 center = surfaceAt(place);
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    for (float tap = -9.0; tap <= 9.0; tap += 1.0) {
        float weight = exp(-0.5 * tap * tap / (deviation * deviation));
        vec2 at = center + tap * pixel;
        // Beyond the view there is no light, though the texture would repeat its edge there.
        sum += at == clamp(at, 0.0, 1.0) ? texture2D(surface, at) * weight : vec4(0.0);
        weights += weight;
    }
    gl_FragColor = sum / weights;
})";

constexpr float brightest = 1000; // Far from where half floats overflow.

} // namespace

sf::RenderTarget& Bloom::targetFor(const Device& device, const Destination& destination, float radius,
                                   const Bounds& extent) {
    for (std::size_t index = 0; index < m_used; ++index) {
        if (Light& light = m_lights[index]; light.radius == radius) {
            light.extent = unionOf(light.extent, extent);
            return light.surface.target();
        }
    }
    Light& light = m_used < m_lights.size() ? m_lights[m_used] : m_lights.emplace_back();
    light.surface.cover(device, destination.target, 1);
    light.surface.target().clear(sf::Color::Transparent);
    light.radius = radius;
    light.extent = extent;
    ++m_used;
    return light.surface.target();
}

void Bloom::finish(Passes& passes, const Destination& destination) {
    for (std::size_t index = 0, count = std::exchange(m_used, 0); index < count; ++index) {
        add(passes, destination, m_lights[index]);
    }
}

void Bloom::add(Passes& passes, const Destination& destination, Light& light) {
    const Bounds box = destination.around(light.extent, 2 * light.radius + 8 / destination.zoom);
    const auto pass = [&](const char* fragment, Surface& from, sf::RenderTarget& to, const sf::RenderStates& states,
                          const auto& setUniforms) {
        const unsigned texture = from.finish();
        ActiveProgram program{passes.program(fragment), to, states};
        program.bind("surface", texture);
        setUniforms(program);
        passes.fill(box);
    };
    const auto cleared = [&](unsigned halvings, std::size_t which) -> Surface& {
        Surface& surface = m_levels[halvings][which];
        surface.cover(passes.device(), destination.target, halvings);
        surface.target().clear(sf::Color::Transparent);
        return surface;
    };
    const sf::RenderStates replacing = destination.scratchStates(sf::BlendNone);

    // The picture is halved until the blur is a few of its pixels wide.
    constexpr unsigned mostHalvings = 10;
    Surface* source = &light.surface;
    unsigned halvings = 1;
    float deviation = light.radius / 2 * destination.zoom / 2;
    while (deviation > widestBlur && halvings < mostHalvings) {
        deviation /= 2;
        Surface& half = cleared(++halvings, 0);
        pass(copyFragment, *std::exchange(source, &half), half.target(), replacing,
             [](ActiveProgram& program) { program.set("most", brightest); });
    }
    const Vec2 size{source->target().getSize()};
    for (const std::size_t which : {1U, 0U}) {
        Surface& blurred = cleared(halvings, which);
        pass(blurFragment, *std::exchange(source, &blurred), blurred.target(), replacing, [&](ActiveProgram& program) {
            program.set("pixel", which == 1 ? Vec2{1 / size.x, 0} : Vec2{0, 1 / size.y});
            program.set("deviation", std::max(deviation, 0.1f));
        });
    }

    // Screening never passes white, so bright backgrounds keep some of their own colour.
    using Factor = sf::BlendMode::Factor;
    constexpr auto sum = sf::BlendMode::Equation::Add;
    sf::RenderStates screening = destination.states;
    screening.blendMode = {Factor::One, Factor::OneMinusSrcColor, sum, Factor::Zero, Factor::One, sum};
    pass(copyFragment, *source, destination.target, screening,
         [](ActiveProgram& program) { program.set("most", 1.f); });
}

} // namespace mote::detail
