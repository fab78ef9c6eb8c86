#include "material_painter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mote::detail {
namespace {

using Factor = sf::BlendMode::Factor;

/// For premultiplied colours.
sf::BlendMode over() {
    return {Factor::One, Factor::OneMinusSrcAlpha};
}

/// The masks that the material's shader reads; null for those that it does not.
struct Masks {
    explicit Masks(const Material& material)
        : second(material.mask ? &*material.mask : nullptr),
          erosion(material.erosion ? &material.erosion->mask : nullptr) {
        if (material.distortion && material.distortion->direction == Distortion::Direction::noise) {
            noise = Mask{.repeat = material.distortion->repeat};
        }
    }

    const Mask* second;
    const Mask* erosion;
    std::optional<Mask> noise;
};

} // namespace

MaterialPainter::MaterialPainter(const Device& device, RecordDrawer& drawer, TextureCache& textures,
                                 MaterialPrograms::ReadShader readShader)
    : m_device(device), m_drawer(drawer), m_textures(textures), m_programs(device, std::move(readShader)),
      m_passes(device, drawer) {}

bool MaterialPainter::accepts(const Material& material, Primitive primitive) {
    const Masks masks{material};
    const auto isThere = [&](const Mask* mask) {
        return mask == nullptr || m_textures.findMask(mask->texture) != nullptr;
    };
    return isThere(masks.second) && isThere(masks.erosion) && programOf(material, primitive) != nullptr;
}

ShaderProgram* MaterialPainter::programOf(const Material& material, Primitive primitive) {
    std::string problem;
    ShaderProgram* program = m_programs.find(material, primitive, problem);
    if (!problem.empty() && m_textures.warn) {
        m_textures.warn("warning: drawing plain particles instead of " + problem);
    }
    return program;
}

void MaterialPainter::draw(const Destination& destination, const DrawList& list, const DrawList::Run& run,
                           const sf::RenderStates& states, Parts parts) {
    const Shading& shading = run.shading;
    const Material& material = *shading.material;
    const Job job{destination, list, run, states, list.values().subspan(shading.firstValues, run.count)};
    const ParticleValues& first = job.values.front(); // It stands for a system that is drawn as a whole.
    const sf::RenderStates scratch = destination.scratchStates(over());
    const bool glows = material.glow && parts != Parts::picture;
    const bool shows = parts != Parts::glow;
    if (material.needsLayer() && (shows || glows)) {
        drawParticles(job, Purpose::layer, m_layer.begin(m_passes, destination, shading), scratch);
    }
    if (shows && material.distortion) {
        drawDistorting(job);
    } else if (shows && material.needsLayer()) {
        m_layer.draw(m_passes, destination, shading, destination.target, states, {1, 1, 1, 1 - first.additive});
    } else if (shows) {
        drawParticles(job, Purpose::picture, destination.target, states);
    }
    if (glows) {
        sf::RenderTarget& light = m_bloom.targetFor(m_device, destination, material.glow->radius, shading.extent);
        material.needsLayer() ? m_layer.draw(m_passes, destination, shading, light, scratch,
                                             {first.glow, first.glow, first.glow, 1 - first.additive})
                              : drawParticles(job, Purpose::glow, light, scratch);
    }
}

std::size_t MaterialPainter::finish(const Destination& destination) {
    m_bloom.finish(m_passes, destination);
    return std::exchange(m_passes.drawCalls, 0);
}

void MaterialPainter::drawDistorting(const Job& job) {
    float farthest = 0;
    for (const ParticleValues& values : job.values) {
        farthest = std::max(farthest, std::abs(values.distortion));
    }
    if (m_backdrop.copy(m_device, job.destination, job.destination.around(job.run.shading.extent, 1.5f * farthest))) {
        constexpr auto sum = sf::BlendMode::Equation::Add;
        sf::RenderStates states = job.states;
        states.blendMode = {Factor::SrcAlpha, Factor::OneMinusSrcAlpha, sum, Factor::Zero, Factor::One, sum};
        drawParticles(job, Purpose::picture, job.destination.target, states);
    }
}

void MaterialPainter::drawParticles(const Job& job, Purpose purpose, sf::RenderTarget& target,
                                    sf::RenderStates states) {
    const DrawList::Run& run = job.run;
    const Material& material = *run.shading.material;
    ShaderProgram* linked = programOf(material, run.primitive);
    if (linked == nullptr) {
        return;
    }
    const auto flag = [](bool isSet) { return isSet ? 1.f : 0.f; };
    states.texture = job.states.texture;
    ActiveProgram program{*linked, target, states};
    program.set("moteKind", Vec2{flag(run.shading.isBand), flag(!run.shading.textureIsPremultiplied)});
    program.set("moteShares", Color{flag(purpose == Purpose::glow), flag(purpose != Purpose::layer),
                                    flag(purpose != Purpose::picture || run.shading.premultiplyColor), 0});
    const Masks masks{material};
    if (masks.second != nullptr) {
        bindMask(program, "moteMaskImage", "moteMaskFit", *masks.second);
    }
    if (material.erosion) {
        bindMask(program, "moteErosionImage", "moteErosionFit", *masks.erosion);
        program.set("moteErosion", Vec2{material.erosion->softness, material.erosion->edgeWidth});
        program.set("moteEdgeColor", material.erosion->edgeColor * run.shading.edgeTint);
    }
    if (masks.noise) {
        bindMask(program, "moteNoise", "moteNoiseFit", *masks.noise);
    }
    if (material.distortion) {
        m_backdrop.bindTo(program, job.destination.zoom);
    }
    if (!material.ramp.empty()) {
        program.set("moteRamp", material.ramp);
    }

    if (run.primitive == Primitive::instances) {
        const auto [sprites, frames] = job.list.instances();
        m_drawer.draw(program, {sprites.subspan(run.first, run.count), frames}, job.values);
    } else {
        m_drawer.draw(job.list.vertices().subspan(run.first, run.count), job.values);
    }
    ++m_passes.drawCalls;
}

void MaterialPainter::bindMask(ActiveProgram& program, const char* sampler, const char* fit, const Mask& mask) {
    const auto* texture = static_cast<const sf::Texture*>(m_textures.findMask(mask.texture));
    // With these factors, one random number is a place anywhere in the noise.
    const Vec2 shift = mask.texture.name == Mask{}.texture.name ? Vec2{1, 31.7f} : Vec2{};
    program.bind(sampler, texture != nullptr ? texture->getNativeHandle() : 0);
    program.set(fit, Color{mask.repeat.x, mask.repeat.y, shift.x, shift.y});
}

} // namespace mote::detail
