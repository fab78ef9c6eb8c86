// Tells whether a system is in view without running its cosmetic effectors.

#include "mote/detail/drawing.hpp"
#include "play/particles_access.hpp"

#include <Eigen/Core>

#include <cmath>
#include <cstring>

namespace mote::detail {
namespace {

/// The system's living particles, as they are stored.
class StoredParticles {
public:
    explicit StoredParticles(const Instance& instance)
        : m_instance(instance), m_program(*instance.program), m_ring(instance.ring), m_batches(m_ring.batchCount()) {}

    /// Whether the oldest or the newest is in view. They tend to lie far apart.
    [[nodiscard]] bool hasEndIn(const Bounds& view) const {
        const float* ages = m_ring.column(column::normalizedAge);
        const float* x = m_ring.column(m_program.channels[standard::position].shown.index);
        const float* y = m_ring.column(m_program.channels[standard::position + 1].shown.index);
        const auto isSeen = [&](std::size_t slot) {
            Vec3 place{x[slot], y[slot]};
            place = m_instance.settings.space == Space::local ? m_instance.emitter.world.point(place) : place;
            return ages[slot] < hole && place.x >= view.min.x && place.x <= view.max.x && place.y >= view.min.y &&
                   place.y <= view.max.y;
        };
        return isSeen(m_ring.newestSlot()) || isSeen(m_ring.oldestSlot());
    }

    [[nodiscard]] Interval intervalOf(Source source) const {
        if (source.kind != Source::Kind::column) {
            const float value = m_instance.uniforms.rebuilt()[source.index];
            return {value, value};
        }
        Interval interval;
        for (std::size_t index = 0; index < m_batches; ++index) {
            const auto [first, count] = m_ring.batch(index);
            widenByColumn(interval, m_ring.column(source.index) + first, m_ring.column(column::normalizedAge) + first,
                          count);
        }
        return interval;
    }

    [[nodiscard]] float largestOf(Source source) const {
        const Interval interval = intervalOf(source);
        return std::max(-interval.min, interval.max);
    }

    /// The largest that a channel is drawn, where the cosmetic effectors enlarge it by `growth`.
    [[nodiscard]] float largestDrawn(std::size_t channel, Growth growth = {}) const {
        const Program::Channel& place = m_program.channels[channel];
        return largestOf(place.cosmetic ? m_program.rebuiltFrom[place.shown.index] : place.shown) * growth.factor +
               growth.addend;
    }

    /// What holds the positions, streaks and trails, in the system's coordinates.
    [[nodiscard]] std::array<Interval, 2> paths() const {
        std::array<Interval, 2> box{intervalOf(m_program.channels[standard::position].shown),
                                    intervalOf(m_program.channels[standard::position + 1].shown)};
        if (m_program.seenVelocity) {
            const float seconds = largestDrawn(standard::streak);
            for (std::uint16_t c = 0; seconds > 0 && c < 2; ++c) {
                const Interval velocity =
                    intervalOf({Source::Kind::column, static_cast<std::uint16_t>(*m_program.seenVelocity + c)});
                box[c] = {box[c].min - std::max(velocity.max, 0.f) * seconds,
                          box[c].max - std::min(velocity.min, 0.f) * seconds};
            }
        } else if (const auto histories = m_program.objectColumn(standard::history)) {
            widenByHistories(box, m_ring.objects(*histories));
        }
        return box;
    }

private:
    void widenByHistories(std::array<Interval, 2>& box, const ObjectArray& column) const {
        // Four floats are one instruction. The last two are the z and whatever follows it, and are not used.
        Eigen::Array4f low{box[0].min, box[1].min, 0, 0};
        Eigen::Array4f high{box[0].max, box[1].max, 0, 0};
        const auto* histories = static_cast<const History*>(column.at(0));
        const float* ages = m_ring.column(column::normalizedAge);
        for (std::size_t index = 0; index < m_batches; ++index) {
            const auto [first, count] = m_ring.batch(index);
            for (std::size_t slot = first; slot < first + count; ++slot) {
                const History& history = histories[slot];
                const std::size_t recorded = ages[slot] < hole ? history.recordedCount() : 0;
                for (std::size_t sample = 0; sample < recorded; ++sample) {
                    Eigen::Array4f point;
                    std::memcpy(point.data(), reinterpret_cast<const char*>(&history) + sample * sizeof(Vec3),
                                sizeof(point));
                    low = low.min(point);
                    high = high.max(point);
                }
            }
        }
        box = {{{low.x(), high.x()}, {low.y(), high.y()}}};
    }

    const Instance& m_instance;
    const Program& m_program;
    const Ring& m_ring;
    std::size_t m_batches;
};

} // namespace

Sight sightOf(const Particles& particles, const Bounds& view, float stretch) {
    const Instance& instance = ParticlesAccess::instanceOf(particles);
    const StoredParticles stored{instance};
    if (instance.ring.living() > 0 && stored.hasEndIn(view)) {
        return Sight::inView;
    }
    const std::optional<std::array<Growth, 3>>& growth = instance.program->spriteGrowth;
    const Style style = instance.style();
    const bool reachesFarther =
        isBand(style) && (style == Style::beam || instance.band().attached || !instance.spentTrails.empty());
    if (!growth || reachesFarther) {
        return Sight::unknown;
    }
    const auto [x, y] = stored.paths();
    Vec3 center{(x.min + x.max) / 2, (y.min + y.max) / 2};
    Vec2 half{(x.max - x.min) / 2, (y.max - y.min) / 2};
    const Transform& world = instance.emitter.world;
    if (instance.settings.space == Space::local) {
        center = world.point(center);
        half = {std::abs(world.x.x) * half.x + std::abs(world.y.x) * half.y,
                std::abs(world.x.y) * half.x + std::abs(world.y.y) * half.y};
    }
    // However a sprite is turned, it stays within half its width plus half its height. A band's corners and ends
    // stay within its width. The rest covers rounding.
    stretch = isBand(style) ? 2 : stretch;
    const float reach = stored.largestDrawn(standard::size, (*growth)[0]) * 0.501f *
                            (stored.largestDrawn(standard::scale, (*growth)[1]) +
                             stored.largestDrawn(standard::scale + 1, (*growth)[2]) * stretch) *
                            (world == Transform{.origin = world.origin} ? 1 : world.spriteScale()) +
                        stored.largestDrawn(standard::pixelSnap) +
                        (std::abs(center.x) + std::abs(center.y) + half.x + half.y) * 1e-6f;
    const bool isOut = center.x + half.x + reach < view.min.x || center.x - half.x - reach > view.max.x ||
                       center.y + half.y + reach < view.min.y || center.y - half.y - reach > view.max.y;
    return isOut ? Sight::outOfView : Sight::unknown;
}

} // namespace mote::detail
