#pragma once

#include "draw_setup.hpp"
#include "key_sorter.hpp"
#include "strip.hpp"

#include <vector>

namespace mote::detail {

/// Gives the records of systems that have a material their `ParticleValues`. It reuses its memory.
class ValueWriter {
public:
    void clear() noexcept { m_values.clear(); }
    [[nodiscard]] std::span<const ParticleValues> values() const noexcept { return m_values; }

    /// Takes the values of a system's spent trails and then of its living particles, which the calls below then add for
    /// their records.
    void read(const DrawSetup& setup, const Particles& particles);
    /// For sprites of `copies` records each, in the given order; or oldest first, if that is empty.
    void addSprites(std::span<const KeySorter::Item> order, std::size_t copies);
    void addBands(std::span<const RecordSource> sources);

private:
    std::vector<ParticleValues> m_particles;
    std::vector<ParticleValues> m_values;
};

} // namespace mote::detail
