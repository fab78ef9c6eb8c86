#include "kernels/vector_math.hpp"
#include "play/particles_access.hpp"
#include "play/system.hpp"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

using detail::Instance;

/// Weighted sums over particles.
struct LightSums {
    Vec3 origin; ///< Places count from here, so that their squares stay precise.
    float weight = 0;
    Vec3 place{};
    float spread = 0; ///< Of the distance squared.
    float area = 0;
    Vec3 color{};
};

/// `factor` is how many particles each of these stands for, times their light.
void addToLight(LightSums& sums, const Slice& slice, const Appearance& appearance, float factor, bool byAdditive) {
    const auto components = [&]<class T>(Param<T> parameter) {
        std::array<RawColumn, componentCount<T>> columns;
        for (std::size_t c = 0; c < columns.size(); ++c) {
            columns[c] = slice.read(parameter, c);
        }
        return columns;
    };
    const auto [x, y, z] = components(param::position);
    const auto [scaleX, scaleY] = components(param::scale);
    const auto [red, green, blue, alpha] = components(param::color);
    const RawColumn size = slice.read(param::size);
    const RawColumn share = byAdditive ? slice.read(param::additive) : RawColumn{nullptr, 1};
    const auto unit = [](float value) { return value > 0 ? std::min(value, 1.f) : 0; };
    const Color tint = appearance.tint;
    const bool isMoved = appearance.transform != Transform{};
    for (std::size_t slot = 0; slot < slice.size(); ++slot) {
        if (!slice.alive(slot)) {
            continue;
        }
        const float area =
            std::abs(size[slot] * size[slot] * scaleX[slot] * scaleY[slot] * appearance.scale.x * appearance.scale.y);
        const float weight = area * unit(alpha[slot] * tint.a) * unit(share[slot]) * factor;
        const Vec3 own{x[slot], y[slot], z[slot]};
        const Vec3 place = (isMoved ? appearance.transform.point(own) : own) - sums.origin;
        sums.weight += weight;
        sums.place = sums.place + place * weight;
        sums.spread += dot(place, place) * weight;
        sums.area += area * weight;
        sums.color =
            sums.color + Vec3{unit(red[slot] * tint.r), unit(green[slot] * tint.g), unit(blue[slot] * tint.b)} * weight;
    }
}

void addOwnToLight(LightSums& sums, const Instance& instance) {
    const std::vector<Value>& objects = instance.uniforms.objects;
    const detail::Program::Channel& additive = instance.program->channels[detail::standard::additive];
    const Material& material = *objects[detail::standard::material].as<Material>();
    const bool glows = objects[detail::standard::blend].as<Blend>()->destination == Blend::Factor::one || material.glow;
    const bool byAdditive = !instance.settings.light && !glows;
    const bool isNeverAdditive = additive.shown.kind == detail::Source::Kind::uniform &&
                                 instance.uniforms.rebuilt()[detail::standard::additive] <= 0;
    const float light = instance.settings.light.value_or(1);
    if (light <= 0 || (byAdditive && isNeverAdditive)) {
        return;
    }
    // Of a large system, only some evenly spread pieces are looked at.
    constexpr std::size_t mostPieces = 8;
    const detail::Ring& ring = instance.ring;
    const bool isSampled = ring.active() > 2 * mostPieces * columnAlignment;
    const std::size_t batches = ring.batchCount();
    Appearance appearance = detail::ParticlesAccess::of(instance).appearance();
    if (!material.ramp
             .empty()) { // Its middle stands for it: the first colours are a thin rim, and the last a small core.
        appearance.tint = appearance.tint * material.ramp[material.ramp.size() / 2];
    }
    const std::size_t stride =
        isSampled ? ring.active() / (mostPieces * columnAlignment) * columnAlignment : detail::Ring::batchSize;
    std::size_t next = isSampled ? stride / (2 * columnAlignment) * columnAlignment : 0;
    for (std::size_t index = 0; index < batches; ++index) {
        const detail::Ring::Span batch = ring.batch(index);
        for (next = isSampled ? next : 0; next < batch.count; next += stride) {
            const detail::Ring::Span piece =
                isSampled ? detail::Ring::Span{batch.first + next, columnAlignment} : batch;
            detail::visitSlots(instance, piece, [&](const Slice& slice) {
                addToLight(sums, slice, appearance,
                           isSampled ? light * static_cast<float>(stride) / columnAlignment : light, byAdditive);
            });
        }
        next -= batch.count;
    }
}

void addTreeToLight(LightSums& sums, const Instance& instance) {
    if (!instance.settings.enabled) {
        return;
    }
    if (instance.ring.living() > 0) {
        addOwnToLight(sums, instance);
    }
    for (const Instance* child : instance.children) {
        addTreeToLight(sums, *child);
    }
}

} // namespace

std::optional<Light> ParticleSystem::light() const {
    const Instance& instance = m_system->shown();
    LightSums sums{instance.emitter.world.origin};
    addTreeToLight(sums, instance);
    if (!(sums.weight > 0)) {
        return std::nullopt;
    }
    const float each = 1 / sums.weight;
    const Vec3 middle = sums.place * each;
    // A disc that is evenly filled has a width squared of 8 times the mean squared distance from its middle.
    const float widthSquared = 8 * std::max(0.f, sums.spread * each - dot(middle, middle)) + sums.area * each;
    const Vec3 color = sums.color * each;
    return Light{sums.origin + middle,
                 {color.x, color.y, color.z, std::min(1.f, sums.weight / widthSquared)},
                 2 * std::sqrt(widthSquared)};
}

} // namespace mote
