#pragma once

#include "mote/draw_list.hpp"

#include <vector>

namespace mote::detail {

/// What a `DrawList` gives.
struct Geometry {
    std::span<const DrawList::Run> runs;
    std::span<const Vertex> vertices;
    std::span<const SpriteInstance> instances;
    std::span<const ParticleValues> values;
};

/// Picks the quads of a draw list by their y. It counts them through all runs, and a joint as one whether it has a link
/// or not. It reuses its memory.
class Slicer {
public:
    /// The geometry has changed. Slices will mostly lie within the view, if there is one.
    void forget(const std::optional<Bounds>& view) noexcept {
        m_isSorted = false;
        m_view = view;
        m_wholes.clear();
    }
    /// A place among the quads: after so many records of the last of so many runs.
    struct Mark {
        std::size_t runs;
        std::size_t records;
    };
    /// Has the quads between two marks go by one y.
    void keepWhole(Mark first, Mark end, float y) { m_wholes.push_back({first, end, y}); }
    /// See `DrawList::slice`. The result lasts until the next call.
    [[nodiscard]] Geometry slice(const Geometry& whole, float top, float bottom);

private:
    static constexpr std::size_t rowCount = 1024;

    struct Whole {
        Mark first;
        Mark end;
        float y;
    };

    void findKeys(const Geometry& whole);
    void sortIntoRows();
    [[nodiscard]] std::size_t rowOf(float y) const noexcept;
    /// Fills `m_chosen`.
    void choose(float top, float bottom);
    /// Copies quads of one run, whose own first has the number `firstQuad`.
    void append(const Geometry& whole, const DrawList::Run& run, std::span<const std::uint32_t> quads,
                std::size_t firstQuad);

    bool m_isSorted = false;
    std::optional<Bounds> m_view;
    std::vector<Whole> m_wholes;
    std::vector<float> m_keys;             ///< By quad.
    std::vector<std::size_t> m_firstQuads; ///< Of each run, and the end.
    float m_top = 0;                       ///< Of the first row, which also has all above it.
    float m_rowsPerPixel = 0;
    std::vector<std::uint32_t> m_rowStarts; ///< For each row and the end: an index into `m_byRow`.
    std::vector<std::uint32_t> m_byRow;     ///< Quads.
    std::vector<std::uint64_t> m_isChosen;  ///< A bit for each quad. All are 0 between calls.
    std::vector<std::uint32_t> m_chosen;    ///< In their order.

    // The slice. These only grow, and `m_used` says how much of each counts.
    std::vector<DrawList::Run> m_runs;
    std::vector<Vertex> m_vertices;
    std::vector<SpriteInstance> m_instances;
    std::vector<ParticleValues> m_values;
    struct Used {
        std::size_t vertices = 0, instances = 0, values = 0;
    } m_used;
};

} // namespace mote::detail
