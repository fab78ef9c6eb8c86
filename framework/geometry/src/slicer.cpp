#include "slicer.hpp"

#include "draw_setup.hpp"
#include "runs.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace mote::detail {
namespace {

constexpr std::size_t bitsPerWord = 64;

bool isLinked(const SpriteInstance& record) {
    return record.frame >= BandJoint::firstLink && record.frame != BandJoint::noLink;
}

std::size_t quadsOf(const DrawList::Run& run) {
    return run.primitive == Primitive::instances ? run.count : run.count / verticesPerQuad;
}

float sortKeyOf(const Geometry& whole, const DrawList::Run& run, std::size_t quad) {
    if (run.shading.material != nullptr && run.shading.material->needsLayer()) {
        return (run.shading.extent.min.y + run.shading.extent.max.y) / 2;
    }
    if (run.primitive == Primitive::triangles) {
        const Vertex* corners = &whole.vertices[run.first + quad * verticesPerQuad];
        return ((corners[0].position.y + corners[2].position.y) + (corners[1].position.y + corners[5].position.y)) / 4;
    }
    const SpriteInstance* record = &whole.instances[run.first + quad];
    return isLinked(*record) ? (record[0].center.y + record[1].center.y) / 2 : record->center.y;
}

template <class Record>
void appendTo(std::vector<Record>& list, std::span<const Record> records) {
    list.insert(list.end(), records.begin(), records.end());
}

} // namespace

void Slicer::sort(const Geometry& whole) {
    constexpr float farthest = std::numeric_limits<float>::max();
    m_firstQuads.assign(1, 0);
    for (const DrawList::Run& run : whole.runs) {
        m_firstQuads.push_back(m_firstQuads.back() + quadsOf(run));
    }
    m_keys.resize(m_firstQuads.back());
    float* key = m_keys.data();
    for (const DrawList::Run& run : whole.runs) {
        for (std::size_t quad = 0, count = quadsOf(run); quad < count; ++quad) {
            const float y = sortKeyOf(whole, run, quad);
            *key++ = std::abs(y) < farthest ? y : 0;
        }
    }
    m_order = m_keys.empty() ? std::span<const KeySorter::Item>{} : m_sorter.sort(m_keys);
    m_isChosen.assign(m_keys.size() / bitsPerWord + 1, 0);
    m_isSorted = true;
}

void Slicer::append(const Geometry& whole, const DrawList::Run& run, std::size_t first, std::size_t count) {
    if (run.primitive == Primitive::instances) {
        // A band's last quad needs the joint at its far end, which starts no quad here.
        count += isLinked(whole.instances[run.first + first + count - 1]) ? 1U : 0U;
        appendTo(m_instances, whole.instances.subspan(run.first + first, count));
        std::uint16_t& last = m_instances.back().frame;
        last = last >= BandJoint::firstLink ? BandJoint::noLink : last;
    } else {
        first *= verticesPerQuad;
        count *= verticesPerQuad;
        appendTo(m_vertices, whole.vertices.subspan(run.first + first, count));
    }
    if (run.shading.material != nullptr) {
        appendTo(m_values, whole.values.subspan(run.shading.firstValues + first, count));
    }
    m_runs.back().count += count;
}

Geometry Slicer::slice(const Geometry& whole, float top, float bottom) {
    if (!m_isSorted) {
        sort(whole);
    }
    const auto keyOf = [this](const KeySorter::Item& item) { return m_keys[item.index]; };
    const auto first = std::ranges::lower_bound(m_order, top, {}, keyOf);
    for (const KeySorter::Item& item :
         std::span{first, std::ranges::lower_bound(first, m_order.end(), bottom, {}, keyOf)}) {
        m_isChosen[item.index / bitsPerWord] |= std::uint64_t{1} << item.index % bitsPerWord;
    }

    m_runs.clear();
    m_vertices.clear();
    m_instances.clear();
    m_values.clear();
    std::size_t nextRun = 0;
    for (std::size_t word = 0; word < m_isChosen.size(); ++word) {
        for (std::uint64_t bits = std::exchange(m_isChosen[word], 0); bits != 0;) {
            const auto bit = static_cast<std::size_t>(std::countr_zero(bits));
            const std::size_t quad = word * bitsPerWord + bit;
            if (quad >= m_firstQuads[nextRun]) {
                nextRun = static_cast<std::size_t>(std::ranges::upper_bound(m_firstQuads, quad) - m_firstQuads.begin());
                begin(whole.runs[nextRun - 1]);
            }
            const std::size_t count =
                std::min(static_cast<std::size_t>(std::countr_one(bits >> bit)), m_firstQuads[nextRun] - quad);
            append(whole, whole.runs[nextRun - 1], quad - m_firstQuads[nextRun - 1], count);
            bits = bit + count < bitsPerWord ? bits >> (bit + count) << (bit + count) : 0;
        }
    }
    return {m_runs, m_vertices, m_instances, m_values};
}

void Slicer::begin(const DrawList::Run& run) {
    if (!m_runs.empty() && canJoin(m_runs.back(), run, false)) {
        m_runs.back().shading.extent = unionOf(m_runs.back().shading.extent, run.shading.extent);
        return;
    }
    DrawList::Run& own = m_runs.emplace_back(run);
    own.first = run.primitive == Primitive::instances ? m_instances.size() : m_vertices.size();
    own.count = 0;
    own.shading.firstValues = m_values.size();
}

} // namespace mote::detail
