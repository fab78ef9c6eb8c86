#include "slicer.hpp"

#include "draw_setup.hpp"
#include "grow_to.hpp"
#include "runs.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <numeric>

namespace mote::detail {
namespace {

constexpr std::size_t bitsPerWord = 64;

bool isLinked(const SpriteInstance& record) {
    return record.frame >= BandJoint::firstLink && record.frame != BandJoint::noLink;
}

std::size_t quadsOf(const DrawList::Run& run) {
    return run.primitive == Primitive::instances ? run.count : run.count / verticesPerQuad;
}

void findMiddles(const Geometry& whole, const DrawList::Run& run, std::span<float> middles) {
    if (run.shading.material != nullptr && run.shading.material->needsLayer()) {
        std::ranges::fill(middles, (run.shading.extent.min.y + run.shading.extent.max.y) / 2);
    } else if (run.primitive == Primitive::triangles) {
        for (const Vertex* corners = &whole.vertices[run.first]; float& y : middles) {
            y = ((corners[0].position.y + corners[2].position.y) + (corners[1].position.y + corners[5].position.y)) / 4;
            corners += verticesPerQuad;
        }
    } else {
        for (const SpriteInstance* record = &whole.instances[run.first]; float& y : middles) {
            y = isLinked(*record) ? (record[0].center.y + record[1].center.y) / 2 : record->center.y;
            ++record;
        }
    }
}

/// `source` has six for each quad, from `firstQuad` on. Returns how many it has copied.
template <class Record>
std::size_t copyTriangles(const Record* source, std::span<const std::uint32_t> quads, std::size_t firstQuad,
                          Record* to) {
    for (const std::uint32_t quad : quads) {
        std::memcpy(to, source + (quad - firstQuad) * verticesPerQuad, verticesPerQuad * sizeof(Record));
        to += verticesPerQuad;
    }
    return quads.size() * verticesPerQuad;
}

/// The same with one for each of `instances`. Where a band is cut, it adds the joint at the far end.
template <class Record>
std::size_t copyInstances(const SpriteInstance* instances, const Record* source, std::span<const std::uint32_t> quads,
                          std::size_t firstQuad, Record* to) {
    Record* next = to;
    for (std::size_t k = 0; k < quads.size(); ++k) {
        const std::size_t index = quads[k] - firstQuad;
        *next++ = source[index];
        if (isLinked(instances[index]) && (k + 1 == quads.size() || quads[k + 1] != quads[k] + 1)) {
            *next++ = source[index + 1];
            if constexpr (std::same_as<Record, SpriteInstance>) {
                next[-1].frame = BandJoint::noLink;
            }
        }
    }
    return static_cast<std::size_t>(next - to);
}

} // namespace

void Slicer::findKeys(const Geometry& whole) {
    m_firstQuads.assign(1, 0);
    for (const DrawList::Run& run : whole.runs) {
        m_firstQuads.push_back(m_firstQuads.back() + quadsOf(run));
    }
    m_keys.resize(m_firstQuads.back());
    for (std::size_t index = 0; index < whole.runs.size(); ++index) {
        findMiddles(whole, whole.runs[index],
                    std::span{m_keys}.subspan(m_firstQuads[index], quadsOf(whole.runs[index])));
    }
    const auto keyAt = [&](Mark mark) {
        const std::size_t quad =
            mark.runs == 0 ? 0
                           : m_firstQuads[mark.runs - 1] +
                                 quadsOf({.count = mark.records, .primitive = whole.runs[mark.runs - 1].primitive});
        return m_keys.begin() + static_cast<std::ptrdiff_t>(quad);
    };
    for (const auto& [first, end, y] : m_wholes) {
        std::fill(keyAt(first), keyAt(end), y);
    }
    for (float& key : m_keys) {
        key = std::abs(key) < std::numeric_limits<float>::max() ? key : 0;
    }
}

std::size_t Slicer::rowOf(float y) const noexcept {
    return static_cast<std::size_t>(
        static_cast<int>(std::min(std::max(0.f, (y - m_top) * m_rowsPerPixel), float{rowCount - 1})));
}

void Slicer::sortIntoRows() {
    Bounds range = m_view.value_or(Bounds{});
    if (!m_view && !m_keys.empty()) {
        const auto [top, bottom] = std::ranges::minmax(m_keys);
        range = {{0, top}, {0, bottom}};
    }
    m_top = range.min.y;
    m_rowsPerPixel = rowCount / std::clamp(range.max.y - range.min.y, 1e-6f, 1e30f);
    m_rowStarts.assign(rowCount + 1, 0);
    for (const float key : m_keys) {
        ++m_rowStarts[rowOf(key)];
    }
    std::partial_sum(m_rowStarts.begin(), m_rowStarts.end(), m_rowStarts.begin());
    growTo(m_byRow, m_keys.size());
    for (auto quad = static_cast<std::uint32_t>(m_keys.size()); quad-- > 0;) {
        m_byRow[--m_rowStarts[rowOf(m_keys[quad])]] = quad;
    }
    m_isChosen.assign(m_keys.size() / bitsPerWord + 1, 0);
}

void Slicer::choose(float top, float bottom) {
    m_chosen.clear();
    if (!(top < bottom)) {
        return;
    }
    const std::size_t first = m_rowStarts[rowOf(top)];
    for (const std::uint32_t quad : std::span{m_byRow}.subspan(first, m_rowStarts[rowOf(bottom) + 1] - first)) {
        const std::uint64_t isWithin = (m_keys[quad] >= top ? 1U : 0U) & (m_keys[quad] < bottom ? 1U : 0U);
        m_isChosen[quad / bitsPerWord] |= isWithin << quad % bitsPerWord;
    }
    for (std::size_t word = 0; word < m_isChosen.size(); ++word) {
        for (std::uint64_t bits = std::exchange(m_isChosen[word], 0); bits != 0; bits &= bits - 1) {
            m_chosen.push_back(
                static_cast<std::uint32_t>(word * bitsPerWord + static_cast<std::size_t>(std::countr_zero(bits))));
        }
    }
}

void Slicer::append(const Geometry& whole, const DrawList::Run& run, std::span<const std::uint32_t> quads,
                    std::size_t firstQuad) {
    const bool isInstanced = run.primitive == Primitive::instances;
    std::size_t& used = isInstanced ? m_used.instances : m_used.vertices;
    if (!m_runs.empty() && canJoin(m_runs.back(), run, false)) {
        m_runs.back().shading.extent = unionOf(m_runs.back().shading.extent, run.shading.extent);
    } else {
        m_runs.push_back({used, 0, run.texture, run.blend, run.primitive, run.shading});
        m_runs.back().shading.firstValues = m_used.values;
    }
    const auto copy = [&](const auto* source, auto& to, std::size_t& end) {
        growTo(to, end + quads.size() * (isInstanced ? 2 : verticesPerQuad));
        const std::size_t count = isInstanced
                                      ? copyInstances(&whole.instances[run.first], source, quads, firstQuad, &to[end])
                                      : copyTriangles(source, quads, firstQuad, &to[end]);
        end += count;
        return count;
    };
    m_runs.back().count += isInstanced ? copy(&whole.instances[run.first], m_instances, used)
                                       : copy(&whole.vertices[run.first], m_vertices, used);
    if (run.shading.material != nullptr) {
        copy(&whole.values[run.shading.firstValues], m_values, m_used.values);
    }
}

Geometry Slicer::slice(const Geometry& whole, float top, float bottom) {
    if (!std::exchange(m_isSorted, true)) {
        findKeys(whole);
        sortIntoRows();
    }
    choose(top, bottom);
    m_runs.clear();
    m_used = {};
    for (auto first = m_chosen.begin(); first != m_chosen.end();) {
        const auto nextRun = std::ranges::upper_bound(m_firstQuads, *first);
        const auto end = std::lower_bound(first, m_chosen.end(), *nextRun);
        append(whole, whole.runs[static_cast<std::size_t>(nextRun - m_firstQuads.begin()) - 1], {first, end},
               nextRun[-1]);
        first = end;
    }
    return {m_runs, std::span{m_vertices}.first(m_used.vertices), std::span{m_instances}.first(m_used.instances),
            std::span{m_values}.first(m_used.values)};
}

} // namespace mote::detail
