#include "gdx_emission.hpp"

#include "mote/limits.hpp"

namespace mote::detail::gdx {
namespace {

constexpr int framesPerSecond = 60;
/// Milliseconds. libGDX shows a particle for up to a frame less than a stream does, which matters in a shorter life.
constexpr float shortestLifeInStream = 250;

Span inSeconds(Span milliseconds) {
    return {std::max(milliseconds.a, 0.f) / 1000, std::max(milliseconds.b, 0.f) / 1000};
}

/// How many frames it takes to count so many milliseconds.
double framesFor(float milliseconds) {
    return std::ceil(double{std::max(milliseconds, 0.f)} * framesPerSecond / 1000);
}

/// The rate that libGDX reaches over that many frames. After each birth it drops what is left of a millisecond.
float reachedRate(double rate, double frames) {
    const int counted = static_cast<int>(std::min(frames, 10.0 * framesPerSecond));
    const auto millisecondsBy = [](int frame) { return frame * 1000 / framesPerSecond; };
    double saved = 0;
    double dropped = 0;
    for (int frame = 0; frame < counted; ++frame) {
        saved += millisecondsBy(frame + 1) - millisecondsBy(frame);
        const double left = std::fmod(saved * rate, 1000) / rate;
        saved = std::floor(left);
        dropped += left - saved;
    }
    return static_cast<float>(rate * (1 - dropped / millisecondsBy(counted)));
}

/// Whether a particle may die while the count is still being made up to its minimum.
bool replacesTheDead(const Emitter& emitter) {
    const std::optional<Span> life = emitter.life.asSpan();
    return emitter.fewest > 0 &&
           (emitter.isContinuous || emitter.lifeOffset.isActive || !life || life->min() <= emitter.duration.max());
}

/// Whether a `StreamEmitter`, which is exact, looks the same as the cycles.
bool isOneSteadyRun(const Emitter& emitter, const CycleEmitter& cycles) {
    const bool isOneRun =
        emitter.isContinuous ? cycles.delay.isAlways(0) : cycles.delay.isConstant() && cycles.duration.isConstant();
    const std::optional<Span> life = emitter.life.asSpan();
    return isOneRun && cycles.rate.isConstant() && cycles.rate.constant[0] > 0 && cycles.minimum.isAlways(0) &&
           !cycles.progress && cycles.redraws.empty() && life && life->max() >= shortestLifeInStream;
}

StreamEmitter streamFor(const Emitter& emitter, float rate, Settings& settings) {
    settings.delay = static_cast<float>(framesFor(emitter.delay.a) / framesPerSecond);
    double frames = limits::magnitude;
    if (!emitter.isContinuous) {
        frames = framesFor(std::max(emitter.duration.a, 0.f) + 1); // libGDX's timer starts at -1.
        settings.duration = static_cast<float>(frames / framesPerSecond);
    }
    return {.rate = reachedRate(rate, frames), .immediate = true};
}

} // namespace

void addEmitter(Definition& system, const Emitter& emitter, CycleEmitter cycles) {
    cycles.duration = inSeconds(emitter.duration).input();
    cycles.delay = inSeconds(emitter.delay).input();
    cycles.cycles = emitter.isContinuous ? 0 : 1;
    cycles.first = emitter.most > 0 ? 1 : 0;
    cycles.minimum = static_cast<float>(std::min(emitter.fewest, emitter.most));
    cycles.frameRate = framesPerSecond;
    if (emitter.most == 0) {
        cycles.rate = 0;
    }
    if (replacesTheDead(emitter)) { // The living are counted as a step begins.
        system.settings.maxStep = 1.f / framesPerSecond;
    }
    system.effectors.emplace(system.effectors.begin(),
                             isOneSteadyRun(emitter, cycles)
                                 ? Effector{streamFor(emitter, cycles.rate.constant[0], system.settings)}
                                 : Effector{std::move(cycles)});
}

} // namespace mote::detail::gdx
