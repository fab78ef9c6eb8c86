#include "value_writer.hpp"

#include "mote/detail/drawing.hpp"
#include "scattered.hpp"
#include "spent_columns.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace mote::detail {
namespace {

/// Reads a slice's particles one at a time.
class ValueColumns {
public:
    template <class Columns>
    ValueColumns(const DrawSetup& setup, const Columns& slice)
        : m_setup(setup), m_frame(slice.read(setup.frameParameter())),
          m_scroll{slice.read(param::scroll, 0), slice.read(param::scroll, 1)},
          m_maskScroll{slice.read(param::maskScroll, 0), slice.read(param::maskScroll, 1)},
          m_shaderValues{slice.read(param::shaderValues, 0), slice.read(param::shaderValues, 1),
                         slice.read(param::shaderValues, 2)},
          m_erosion(slice.read(param::erosion)), m_rampScale(slice.read(param::rampScale)),
          m_glow(slice.read(param::glow)), m_distortion(slice.read(param::distortion)),
          m_normalizedAge(slice.read(param::normalizedAge)), m_additive(slice.read(param::additive)) {}

    [[nodiscard]] ParticleValues at(std::size_t slot) const {
        const float place = m_setup.framePlace(m_frame[slot]);
        const auto frame = static_cast<std::size_t>(place);
        return {.frame = m_setup.frames[frame],
                .nextFrame = m_setup.frames[frame + 1 < m_setup.frames.size() ? frame + 1 : 0],
                .scroll = {m_scroll[0][slot], m_scroll[1][slot]},
                .maskScroll = {m_maskScroll[0][slot], m_maskScroll[1][slot]},
                .erosion = m_erosion[slot],
                .rampScale = m_rampScale[slot],
                .glow = std::max(0.f, m_glow[slot]),
                .distortion = m_distortion[slot] * std::abs(m_setup.appearance.scale.y),
                .shaderValues = {m_shaderValues[0][slot], m_shaderValues[1][slot], m_shaderValues[2][slot]},
                .normalizedAge = m_normalizedAge[slot],
                .frameShare = place - static_cast<float>(frame),
                .additive =
                    m_setup.mixesAdditive ? std::min(1.f, std::max(m_setup.leastAdditive, m_additive[slot])) : 0};
    }

private:
    const DrawSetup& m_setup;
    RawColumn m_frame;
    std::array<RawColumn, 2> m_scroll, m_maskScroll;
    std::array<RawColumn, 3> m_shaderValues;
    RawColumn m_erosion, m_rampScale, m_glow, m_distortion, m_normalizedAge, m_additive;
};

} // namespace

void ValueWriter::read(const DrawSetup& setup, const Particles& particles) {
    m_particles.clear();
    const std::uint64_t seed = seedOf(particles);
    const std::span<const SpentTrail> trails = spentTrailsOf(particles);
    forEachSpentColumns(trails, clockOf(particles), [&](const SpentColumns& spent) {
        const ValueColumns columns{setup, spent};
        for (std::size_t slot = 0; slot < spent.size(); ++slot) {
            const std::uint64_t id = trails[m_particles.size()].particle;
            m_particles.emplace_back(columns.at(slot)).random = scattered(seed, id);
        }
    });
    for (std::size_t index = 0; index < particles.sliceCount(); ++index) {
        particles.visitSlice(index, [&](const Slice& slice) {
            const ValueColumns columns{setup, slice};
            const RawColumn strands = setup.style == Style::ribbon ? slice.strands().strand : RawColumn{};
            for (std::size_t slot = 0; slot < slice.size(); ++slot) {
                if (slice.alive(slot)) {
                    const std::uint64_t key =
                        setup.style == Style::ribbon ? std::bit_cast<std::uint32_t>(strands[slot]) : idAt(slice, slot);
                    m_particles.emplace_back(columns.at(slot)).random = scattered(seed, key);
                }
            }
        });
    }
}

void ValueWriter::addSprites(std::span<const KeySorter::Item> order, std::size_t copies) {
    for (std::size_t sprite = 0; sprite < m_particles.size(); ++sprite) {
        m_values.insert(m_values.end(), copies, m_particles[order.empty() ? sprite : order[sprite].index]);
    }
}

void ValueWriter::addBands(std::span<const RecordSource> sources) {
    for (const auto [particle, along] : sources) {
        m_values.emplace_back(m_particles[particle]).along = along;
    }
}

} // namespace mote::detail
