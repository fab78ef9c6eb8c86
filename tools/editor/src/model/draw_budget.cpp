#include "model/draw_budget.hpp"

#include "mote/detail/own_particles.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

/// Of a few particles from all over the pool, in the world's pixels.
double meanAreaOf(const Particles& particles, double greatest) {
    constexpr std::size_t slicesSeen = 4;
    constexpr std::size_t seenInSlice = 16;
    double sum = 0;
    double count = 0;
    const std::size_t slices = particles.sliceCount();
    for (std::size_t index = slices / (2 * slicesSeen); index < slices; index += slices / slicesSeen + 1) {
        particles.visitSlice(index, [&](const Slice& slice) {
            for (std::size_t slot = 0; slot < slice.size(); slot += slice.size() / seenInSlice + 1) {
                if (slice.alive(slot)) {
                    const Vec2 size = Particle{slice, slot}.sprite().size;
                    sum += std::min(greatest, std::abs(double{size.x} * size.y));
                    ++count;
                }
            }
        });
    }
    return count > 0 ? sum / count : 0;
}

void thinTree(ParticleSystem& system, double share) {
    constexpr double few = 16;
    const auto living = static_cast<double>(system.particles().size());
    detail::thinOwnParticles(system, static_cast<std::size_t>(std::max(0.0, living - std::max(few, living * share))));
    for (std::size_t index = 0; index < system.childCount(); ++index) {
        thinTree(system.childAt(index), share);
    }
}

} // namespace

double drawLoadOf(const ParticleSystem& root, float zoom, double screenPixels) {
    constexpr double pixelsPerQuad = 100;
    constexpr double quadsPerPath = 12;
    const double magnified = double{zoom} * zoom;
    const Style style = root.get(param::style);
    const double quads = style == Style::trail || style == Style::beam ? quadsPerPath : 1;
    const Particles particles = root.particles();
    double load = static_cast<double>(particles.size()) * quads *
                  (pixelsPerQuad + magnified * meanAreaOf(particles, screenPixels / magnified));
    for (std::size_t index = 0; index < root.childCount(); ++index) {
        load += drawLoadOf(root.childAt(index), zoom, screenPixels);
    }
    return load;
}

ParticleSystem thinnedCopyOf(const ParticleSystem& root, double share) {
    ParticleSystem copy = root.clone();
    thinTree(copy, share);
    return copy;
}

double DrawBudget::shareOf(double load) const {
    return load > m_load ? m_load / load : 1;
}

void DrawBudget::record(double load, double seconds) {
    constexpr double quickFrame = 0.04;
    constexpr double fastestGrowth = 4;
    // A quick frame shows only what the machine can do at least.
    const double fitting = load * std::min(fastestGrowth, quickFrame / std::max(seconds, 1e-4));
    m_load = std::max(leastLoad, seconds > 1.5 * quickFrame ? fitting : std::max(m_load, fitting));
}

} // namespace mote::editor
