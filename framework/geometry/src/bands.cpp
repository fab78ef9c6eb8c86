#include "bands.hpp"

#include "grow_to.hpp"
#include "mote/detail/drawing.hpp"
#include "trails.hpp"

namespace mote::detail {

std::size_t mostBandJoints(Style style, std::size_t particles) {
    return particles * (style == Style::trail ? mostTrailJoints : 1);
}

void BandWriter::write(const DrawSetup& setup, const Particles& particles, BandOutput& output) {
    m_ribbons.clear();
    for (std::size_t index = 0; index < particles.sliceCount(); ++index) {
        particles.visitSlice(index, [&](const Slice& slice) {
            DrawColumns columns = columnsOf(setup, slice);
            if (setup.style == Style::trail) {
                addTrailColumns(storedSlice(particles, index), columns);
                writeTrails(setup, columns, output);
            } else {
                m_ribbons.add(setup, columns);
            }
        });
    }
    m_ribbons.write(setup, output);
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
