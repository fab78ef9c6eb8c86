#include "kernels/vector_math.hpp"
#include "play/light_sums.hpp"
#include "play/particles_access.hpp"
#include "play/system.hpp"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

using detail::Instance;
using detail::LightSums;

/// Of a large ring, only some evenly spread pieces are visited. The weight says for how many slots each of theirs
/// stands.
void forEachPiece(const detail::Ring& ring, FunctionRef<void(detail::Ring::Span, float weight)> visit) {
    constexpr std::size_t mostPieces = 8;
    if (ring.active() <= 2 * mostPieces * columnAlignment) {
        for (std::size_t index = 0; index < ring.batchCount(); ++index) {
            visit(ring.batch(index), 1);
        }
        return;
    }
    const std::size_t stride = ring.active() / (mostPieces * columnAlignment) * columnAlignment;
    std::size_t next = stride / (2 * columnAlignment) * columnAlignment;
    for (std::size_t index = 0; index < ring.batchCount(); ++index) {
        const detail::Ring::Span batch = ring.batch(index);
        for (; next < batch.count; next += stride) {
            visit({batch.first + next, columnAlignment}, static_cast<float>(stride) / columnAlignment);
        }
        next -= batch.count;
    }
}

void addOwnToLight(LightSums& sums, const Instance& instance) {
    const std::vector<Value>& objects = instance.uniforms.objects;
    const detail::Program::Channel& additive = instance.program->channels[detail::standard::additive];
    const Material& material = *objects[detail::standard::material].as<Material>();
    const bool glows = objects[detail::standard::blend].as<Blend>()->destination == Blend::Factor::one || material.glow;
    const bool byAdditive = !instance.settings.lightScale && !glows;
    const bool isNeverAdditive = additive.shown.kind == detail::Source::Kind::uniform &&
                                 instance.uniforms.rebuilt()[detail::standard::additive] <= 0;
    const float light = instance.settings.lightScale.value_or(1);
    if (light <= 0 || (byAdditive && isNeverAdditive)) {
        return;
    }
    Appearance appearance = detail::ParticlesAccess::of(instance).appearance();
    // A ramp's middle stands for it: the first colours are a thin rim, and the last a small core.
    if (!material.ramp.empty()) {
        appearance.tint = appearance.tint * material.ramp[material.ramp.size() / 2];
    }
    forEachPiece(instance.ring, [&](detail::Ring::Span piece, float weight) {
        detail::visitSlots(instance, piece, [&](const Slice& slice) {
            addToLight(sums, {slice, appearance, light * weight, byAdditive});
        });
    });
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
