// Finds where the attached ribbons of a system have their heads.

#include "mote/detail/drawing.hpp"
#include "play/particles_access.hpp"
#include "step/strands.hpp"

namespace mote::detail {
namespace {

/// The strand of the newest particle, if a birth now would have the same.
std::optional<float> presentStrand(const Instance& instance) {
    const Program& program = *instance.program;
    const Progress& progress = instance.progress;
    if (progress.timeline.mode != Timeline::Mode::running ||
        progress.timeline.hasEnded(program.duration, program.loop) ||
        (!progress.expectsMore && progress.emittedByHand == 0)) {
        return std::nullopt;
    }
    const float newest = instance.ring.column(*program.strand)[instance.ring.newestSlot()];
    const std::uint64_t strand = strandOfEmitter(progress.breaks, 0, progress.timeline.pass);
    const auto loop = program.loop ? static_cast<std::uint64_t>(progress.timeline.position / *program.duration) : 0;
    return newest == strandValue(strand, 0) || newest == strandValue(strand, loop) ? std::optional{newest}
                                                                                   : std::nullopt;
}

} // namespace

void forEachRibbonHead(const Particles& particles, FunctionRef<void(float, Vec3)> visit) {
    const Instance& instance = ParticlesAccess::instanceOf(particles);
    if (!instance.program->strand || instance.ring.living() == 0) {
        return;
    }
    const Transform fromWorld = particles.appearance().transform.inverse();
    if (!instance.program->followsParent()) {
        if (const std::optional<float> strand = presentStrand(instance)) {
            visit(*strand, fromWorld.point(instance.emitter.world.origin));
        }
        return;
    }
    const Particles parents = ParticlesAccess::of(*instance.parent);
    const Transform fromParent = fromWorld * parents.appearance().transform;
    for (std::size_t index = 0; index < parents.sliceCount(); ++index) {
        const Slice slice = storedSlice(parents, index);
        const std::array position{slice.read(param::position, 0), slice.read(param::position, 1),
                                  slice.read(param::position, 2)};
        for (std::size_t slot = 0; slot < slice.size(); ++slot) {
            if (slice.alive(slot)) {
                visit(strandValue(idAt(slice, slot), 0),
                      fromParent.point({position[0][slot], position[1][slot], position[2][slot]}));
            }
        }
    }
}

} // namespace mote::detail
