#include "bands.hpp"

#include "grow_to.hpp"
#include "mote/detail/drawing.hpp"
#include "spent_columns.hpp"
#include "trails.hpp"

namespace mote::detail {

void BandWriter::write(const DrawSetup& setup, const Particles& particles, Records& records, bool asInstances,
                       std::vector<RecordSource>* sources) {
    // Room for the usual most, so that a count of joints that wavers causes no allocations.
    records.reserve(asInstances, particles.size() * (setup.style == Style::trail ? mostTrailJoints : 1));
    BandOutput output{records, m_shaper, asInstances, sources};
    if (setup.style == Style::trail) {
        writeTrailsOf(setup, particles, output);
        return;
    }
    m_ribbons.clear();
    for (std::size_t index = 0; index < particles.sliceCount(); ++index) {
        particles.visitSlice(index, [&](const Slice& slice) { m_ribbons.add(setup, columnsOf(setup, slice)); });
    }
    setup.style == Style::beam ? m_beams.write(setup, particles, m_ribbons.points(), output)
                               : m_ribbons.write(setup, particles, output);
}

void BandWriter::writeTrailsOf(const DrawSetup& setup, const Particles& particles, BandOutput& output) {
    std::uint32_t written = 0;
    forEachSpentColumns(spentTrailsOf(particles), clockOf(particles), [&](const SpentColumns& spent) {
        written = writeTrails(setup, columnsOf(setup, spent), written, output);
    });
    for (std::size_t index = 0; index < particles.sliceCount(); ++index) {
        particles.visitSlice(index, [&](const Slice& slice) {
            DrawColumns columns = columnsOf(setup, slice);
            addTrailColumns(storedSlice(particles, index), columns);
            written = writeTrails(setup, columns, written, output);
        });
    }
}

void BandWriter::addTrailColumns(const Slice& stored, DrawColumns& columns) {
    const ObjectColumn<const History> histories = stored.read(param::history);
    growTo(m_histories, stored.size());
    growTo(m_ages, stored.size() + columnAlignment);
    for (std::size_t slot = 0; slot < stored.size(); ++slot) {
        m_ages[slot] = stored.alive(slot) ? Particle{stored, slot}.age() : 0;
        m_histories[slot] = &histories[slot];
    }
    columns.age = {m_ages.data()};
    columns.history = m_histories.data();
}

} // namespace mote::detail
