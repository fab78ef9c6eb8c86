#include "mote/detail/drawing.hpp"

#include "base/failures.hpp"
#include "base/hash.hpp"
#include "play/particles_access.hpp"
#include "step/batch_runner.hpp"

namespace mote::detail {

static_assert(mostPackedSystems <= mostTogether && mostPackedParticles <= Ring::batchSize);

std::uint64_t idAt(const Slice& slice, std::size_t slot) noexcept {
    return joinId(ParticlesAccess::stored(slice, column::idHigh)[slot],
                  ParticlesAccess::stored(slice, column::idLow)[slot]);
}

std::uint64_t seedOf(const Particles& particles) noexcept {
    return ParticlesAccess::instanceOf(particles).progress.seed;
}

Time clockOf(const Particles& particles) noexcept {
    return ParticlesAccess::instanceOf(particles).progress.clock;
}

Transform emitterFrameOf(const Particles& particles) noexcept {
    return ParticlesAccess::instanceOf(particles).emitterFrame();
}

std::span<const SpentTrail> spentTrailsOf(const Particles& particles) noexcept {
    return ParticlesAccess::instanceOf(particles).spentTrails;
}

std::uint64_t lookKeyOf(const Particles& particles) noexcept {
    const Instance& instance = ParticlesAccess::instanceOf(particles);
    return mix(instance.uniforms.objectsKey, std::bit_cast<std::uintptr_t>(instance.program.get()));
}

bool canBePacked(const Particles& particles) noexcept {
    const Instance& instance = ParticlesAccess::instanceOf(particles);
    return instance.ring.isShort() && instance.program->sharesCosmetics;
}

void visitPacked(std::span<const Particles* const> systems, FunctionRef<void(const Slice&)> visit) {
    const Workspace::Lease workspace;
    std::vector<Segment>& segments = workspace->segments;
    segments.clear();
    std::size_t size = 0;
    for (const Particles* particles : systems) {
        const Instance& instance = ParticlesAccess::instanceOf(*particles);
        segments.push_back({&instance, instance.progress.clock, size, instance.ring.living()});
        size += instance.ring.living();
    }
    const Instance& first = *segments.front().instance;
    BatchRunner batch{segments, *workspace};
    withPathOf(first, [&] { return batch.runCosmetics(); });
    visit(ParticlesAccess::packed(first, batch, size));
}

} // namespace mote::detail
