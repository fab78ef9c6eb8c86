#pragma once

#include "key_sorter.hpp"
#include "mote/draw_list.hpp"

namespace mote::detail {

/// What a `DrawList` gives.
struct Geometry {
    std::span<const DrawList::Run> runs;
    std::span<const Vertex> vertices;
    std::span<const SpriteInstance> instances;
    std::span<const ParticleValues> values;
};

/// Picks the quads of a draw list by their y. It reuses its memory.
class Slicer {
public:
    /// The geometry has changed.
    void forget() noexcept { m_isSorted = false; }
    /// See `DrawList::slice`. The result lasts until the next call.
    [[nodiscard]] Geometry slice(const Geometry& whole, float top, float bottom);

private:
    void sort(const Geometry& whole);
    /// Starts a part of a run, unless that can join the part before.
    void begin(const DrawList::Run& run);
    /// Copies consecutive quads of one run, counted from its start.
    void append(const Geometry& whole, const DrawList::Run& run, std::size_t first, std::size_t count);

    bool m_isSorted = false;
    std::vector<float> m_keys;             ///< By quad. A joint counts as one, whether it has a link or not.
    std::vector<std::size_t> m_firstQuads; ///< Of each run, and the end.
    KeySorter m_sorter;
    std::span<const KeySorter::Item> m_order;
    std::vector<std::uint64_t> m_isChosen; ///< A bit for each quad. All are 0 between calls.

    std::vector<DrawList::Run> m_runs;
    std::vector<Vertex> m_vertices;
    std::vector<SpriteInstance> m_instances;
    std::vector<ParticleValues> m_values;
};

} // namespace mote::detail
