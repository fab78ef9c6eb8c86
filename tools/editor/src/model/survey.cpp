#include "model/survey.hpp"

#include "model/stage.hpp"
#include "model/stopwatch.hpp"

namespace mote::editor {

Survey surveyOf(const Effect& effect, std::uint64_t seed, Vec3 offset, double budget) {
    constexpr double longest = 10;
    constexpr std::size_t enoughParticles = 4000;
    const Stopwatch watch;
    ParticleSystem copy{withinCapacity(effect, enoughParticles), seed};
    prepareToPlay(copy, offset);
    Survey survey;
    survey.framing.include(copy.worldTransform().origin.xy());
    double time = 0;
    // Steps grow, so that both a flash and a slow plume are seen.
    for (double step = 0.05; time < longest && !copy.isFinished() && watch.seconds() < budget; step *= 1.1) {
        copy.update(step);
        survey.framing.include(copy);
        time += step;
    }
    survey.end = copy.isFinished() ? std::optional{time} : std::nullopt;
    return survey;
}

} // namespace mote::editor
