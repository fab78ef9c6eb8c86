#include "common/columns.hpp"
#include "mote/effectors/forces.hpp"
#include "mote/neighbors.hpp"

namespace mote {
namespace {

/// What one particle sees of its neighbours.
struct Company {
    Vec3 offset{};   ///< Their mean.
    Vec3 velocity{}; ///< Their mean, less its own.
    Vec3 away{};     ///< From each that is too near: a direction, times 1 at no distance and 0 at the spacing.
};

/// Two in one place part in opposite directions, which their ids decide.
Vec3 partingWay(std::uint64_t own, std::uint64_t other) {
    const std::uint64_t bits = (own + other) * 0x9e3779b97f4a7c15U;
    const auto part = [&](unsigned shift) { return static_cast<float>(bits >> shift & 0xffU) - 127.5f; };
    return normalized({part(48), part(56)}) * (own < other ? 1.f : -1.f);
}

Company companyOf(const Neighbor& self, std::span<const Neighbor* const> neighbors, float spacing) {
    Company company;
    float count = 0;
    for (const Neighbor* other : neighbors) {
        if (other->id == self.id) {
            continue;
        }
        const Vec3 offset = other->position - self.position;
        ++count;
        company.offset = company.offset + offset;
        company.velocity = company.velocity + (other->velocity - self.velocity);
        if (const float squared = dot(offset, offset); squared < spacing * spacing) {
            company.away = company.away + (squared > 1e-12f ? offset * (1 / spacing - 1 / std::sqrt(squared))
                                                            : partingWay(self.id, other->id));
        }
    }
    const float each = count > 0 ? 1 / count : 0;
    return {company.offset * each, company.velocity * each, company.away};
}

} // namespace

void Flock::describe(Fields& f) {
    f("radius", radius, {.min = 1e-3f, .unit = "px", .help = "Within which another is a neighbour."});
    f("spacing", spacing, {.min = 0, .unit = "px", .help = "Within which a neighbour pushes it away."});
    f("separation", separation, {.min = 0, .unit = "px/s^2", .help = "That push at its strongest."});
    f("alignment", alignment,
      {.min = 0, .max = 15, .unit = "1/s", .help = "How fast it takes on its neighbours' mean velocity."});
    f("cohesion", cohesion, {.min = 0, .max = 100, .unit = "1/s^2", .help = "Times the way to their middle."});
    f("speed", speed, {.min = 0, .unit = "px/s", .help = "That it tries to keep up."});
    f.internal("total", total);
    f.internal("position", position);
    f.internal("velocity", velocity);
}

void Flock::plan(Plan& plan) const {
    plan.neighborRadius = radius;
}

void Flock::update(RawBatch& batch) const {
    constexpr float briskness = 2; // Per second: how fast it comes back to its speed.
    constexpr std::size_t lookAhead = 8;
    const float scale = batch.magnification().overall;
    const Neighbors& neighbors = batch.neighbors();
    const RawColumns3 positions = read3(batch, position);
    const RawColumns3 velocities = read3(batch, velocity);
    const RawColumn spacings = batch.read(spacing);
    const RawColumn separations = batch.read(separation);
    const RawColumn alignments = batch.read(alignment);
    const RawColumn cohesions = batch.read(cohesion);
    const RawColumn speeds = speed ? batch.read(*speed) : RawColumn{};
    const std::array<float*, 3> totals = write3(batch, total);
    for (std::size_t slot = 0; slot < batch.size(); ++slot) {
        neighbors.prefetch(at(positions, std::min(slot + lookAhead, batch.size() - 1)));
        if (!batch.alive(slot)) {
            continue;
        }
        const Neighbor self{at(positions, slot), at(velocities, slot), batch.id(slot)};
        const Company company =
            companyOf(self, neighbors.around(self.position, radius * scale), spacings[slot] * scale);
        Vec3 steering = company.away * (separations[slot] * scale) + company.velocity * alignments[slot] +
                        company.offset * cohesions[slot];
        if (speed) {
            steering =
                steering + normalized(self.velocity) * ((speeds[slot] * scale - length(self.velocity)) * briskness);
        }
        storeAt(totals, slot, vectorAt(totals, slot) + steering);
    }
}

} // namespace mote
