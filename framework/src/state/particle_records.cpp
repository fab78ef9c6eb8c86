#include "state/particle_records.hpp"

#include "mote/detail/type_names.hpp"
#include "step/batch_runner.hpp"
#include "step/migration.hpp"

#include <hwy/cache_control.h>

#include <algorithm>

namespace mote::detail {
namespace {

/// Asks for the start of a column; in a long one the processor then fetches ahead by itself.
/// It must be inlined, since g++ drops a call that does nothing but prefetch.
HWY_INLINE void prefetchColumn(const Ring& ring, std::size_t index, Ring::Span span) {
    constexpr std::size_t floatsPerLine = 16;
    constexpr std::size_t mostSlots = 256;
    const std::size_t count = index < ring.columnCount() ? std::min(span.count, mostSlots) : 0;
    for (std::size_t slot = 0; slot < count; slot += floatsPerLine) {
        hwy::Prefetch(ring.column(index) + span.first + slot);
    }
}

/// Oldest first, with the holes left out.
void writeColumn(RecordWriter out, const Ring& ring, std::size_t index) {
    for (std::size_t batch = 0, batches = ring.batchCount(); batch < batches; ++batch) {
        const auto [first, count] = ring.batch(batch);
        std::array<float, Ring::batchSize + columnAlignment> packed;
        const std::size_t living =
            packColumn(packed.data(), ring.column(index) + first, ring.column(column::normalizedAge) + first, count);
        out.floats<float>({packed.data(), living});
    }
}

/// Returns false for a type that has no records.
bool writeObject(RecordWriter& out, const std::type_info& type, const void* object) {
    if (type == typeid(History)) {
        const auto& history = *static_cast<const History*>(object);
        out(history.interval, history.newest);
        out.floats<Vec3>(history.points);
    } else if (type == typeid(int)) {
        out(*static_cast<const int*>(object));
    } else if (type == typeid(bool)) {
        out(*static_cast<const bool*>(object));
    } else if (type == typeid(std::string)) {
        const auto& text = *static_cast<const std::string*>(object);
        out(static_cast<std::uint32_t>(text.size()));
        std::ranges::for_each(text, [&](char letter) { out(static_cast<unsigned char>(letter)); });
    } else {
        return false;
    }
    return true;
}

/// Returns false if a particle lives, and the column's type has no records.
bool writeObjects(RecordWriter out, const Ring& ring, std::size_t index) {
    for (std::size_t batch = 0, batches = ring.batchCount(); batch < batches; ++batch) {
        const auto [first, count] = ring.batch(batch);
        const ObjectArray& array = ring.objects(index);
        for (std::size_t slot = first; slot < first + count; ++slot) {
            if (ring.column(column::normalizedAge)[slot] < hole && !writeObject(out, array.type(), array.at(slot))) {
                return false;
            }
        }
    }
    return true;
}

void readObject(RecordReader& in, const std::type_info& type, void* object) {
    if (type == typeid(History)) {
        auto& history = *static_cast<History*>(object);
        in(history.interval, history.newest);
        std::ranges::for_each(history.points, [&](Vec3& point) { in(point.x, point.y, point.z); });
        in.require(history.newest == -1 || (history.newest >= 0 && history.newest <= 0x1p31f && history.interval > 0));
    } else if (type == typeid(int)) {
        in(*static_cast<int*>(object));
    } else if (type == typeid(bool)) {
        in(*static_cast<bool*>(object));
    } else {
        std::uint32_t length = 0;
        in(length);
        in.require(type == typeid(std::string) && length <= in.rest().size());
        auto& text = *static_cast<std::string*>(object);
        text.resize(length);
        std::ranges::for_each(text, [&](char& letter) { in(letter); });
    }
}

void writeSpentTrails(RecordWriter out, std::span<const SpentTrail> trails) {
    for (const SpentTrail& trail : trails) {
        out(trail.death, trail.particle);
        writeObject(out, typeid(History), &trail.history);
        out.floats<float>(trail.values);
    }
}

void readSpentTrails(RecordReader in, Instance& instance) {
    while (!in.rest().empty()) {
        SpentTrail& trail = instance.spentTrails.emplace_back();
        in(trail.death, trail.particle);
        readObject(in, typeid(History), &trail.history);
        std::ranges::for_each(trail.values, std::ref(in));
        in.require(trail.death <= instance.progress.clock && instance.program->drainTime > Time{});
    }
}

/// Those of a system's columns that have records.
class SavedColumns {
public:
    SavedColumns(const RecordIndex& records, const SystemNames& names) {
        m_numbers.reserve(names.columns.size());
        for (std::size_t c = 0; c < names.columns.size(); ++c) {
            if (c < column::fixedCount || records.contains(names.columns[c])) {
                const RecordReader& in = m_numbers.emplace_back(c, records.get(names.columns[c])).second;
                in.require(in.rest().size() == size());
            }
        }
        for (const auto& [fixed, end] :
             {std::pair{column::normalizedAge, hole}, std::pair{column::birthLow, 0x1p24f}}) {
            // Floats that are not negative sort as their bits do.
            const auto endBits = std::bit_cast<std::uint32_t>(end);
            const RecordReader& in = m_numbers[fixed].second;
            in.require(std::ranges::all_of(in.rest(), [&](std::uint32_t bits) { return bits < endBits; }));
        }
        for (const SystemNames::ObjectColumn& objects : names.objectColumns) {
            if (const auto in = records.find(objects.name)) {
                m_objects.emplace_back(objects.index, *in);
            }
        }
    }

    /// Particles.
    [[nodiscard]] std::size_t size() const noexcept { return m_numbers.front().second.rest().size(); }
    [[nodiscard]] bool areAllOf(const Program& program) const noexcept {
        return m_numbers.size() == program.storedColumns.size() && m_objects.size() == program.objectColumns.size();
    }

    void requireBornBy(Time clock) const {
        const RecordReader& in = m_numbers[column::birthHigh].second;
        const Words lows = m_numbers[column::birthLow].second.rest();
        for (std::size_t index = 0; index < size(); ++index) {
            const SplitTime birth{std::bit_cast<float>(in.rest()[index]), std::bit_cast<float>(lows[index])};
            in.require(birth.until(clock) >= Time{});
        }
    }

    void copyNumbers(std::size_t first, const BatchRunner& batch) const {
        for (const auto& [column, in] : m_numbers) {
            std::ranges::transform(in.rest().subspan(first, batch.size()), batch.columns()[column],
                                   [](std::uint32_t bits) { return std::bit_cast<float>(bits); });
        }
    }

    /// Into the ring's spare cells.
    void readNextObjects(Ring& ring, std::size_t count) {
        for (auto& [column, in] : m_objects) {
            ObjectArray& array = ring.objects(column);
            for (std::size_t slot = 0; slot < count; ++slot) {
                readObject(in, array.type(), array.at(ring.spareCells().first + slot));
            }
        }
    }

private:
    std::vector<std::pair<std::size_t, RecordReader>> m_numbers;
    std::vector<std::pair<std::size_t, RecordReader>> m_objects;
};

} // namespace

void writeParticles(Records& records, const SystemNames& names, const Instance& instance, bool forSnapshot) {
    const Ring& ring = instance.ring;
    if (instance.program->drainTime > Time{}) {
        writeSpentTrails({records, names.spentTrails}, instance.spentTrails);
    }
    if (forSnapshot) {
        RecordWriter{records, names.capacity}(std::uint64_t{ring.capacity()});
    } else if (ring.living() == 0) {
        return;
    }
    constexpr std::size_t columnsAhead = 3;
    const Ring::Span oldest = ring.living() > 0 ? ring.batch(0) : Ring::Span{};
    for (std::size_t c = 0; c < columnsAhead; ++c) {
        prefetchColumn(ring, c, oldest);
    }
    for (std::size_t c = 0; c < names.columns.size(); ++c) {
        prefetchColumn(ring, c + columnsAhead, oldest);
        writeColumn({records, names.columns[c]}, ring, c);
    }
    for (const auto& [symbol, index, name] : names.objectColumns) {
        if (!writeObjects({records, name}, ring, index) && forSnapshot) {
            instance.fail(quote(symbol->name) + " cannot be saved: a snapshot cannot hold a varying " +
                          typeName(symbol->initial.type()));
        }
    }
}

void readParticles(const RecordIndex& records, const SystemNames& names, Instance& instance) {
    // The pool may have grown; it gets only as much as the particles in the records can have needed.
    RecordReader pool = records.get(names.capacity);
    std::uint64_t capacity = 0;
    pool(capacity);
    const std::size_t living = records.get(names.columns.front()).rest().size();
    instance.clearParticles();
    if (const auto in = records.find(names.spentTrails)) {
        readSpentTrails(*in, instance);
    }
    makeRoom(instance,
             static_cast<std::size_t>(std::min<std::uint64_t>(capacity, instance.program->capacity + living)));
    pool.require(living <= instance.ring.capacity());

    SavedColumns saved{records, names};
    saved.requireBornBy(instance.progress.clock);
    const Workspace::Lease workspace;
    const Ring::Span spare = instance.ring.spareCells();
    for (std::size_t first = 0; first < living; first += spare.count) {
        BatchRunner batch{{instance, instance.progress.clock, instance.progress.clock},
                          *workspace,
                          instance.ring,
                          std::min(living - first, spare.count)};
        saved.copyNumbers(first, batch);
        if (saved.areAllOf(*instance.program)) {
            saved.readNextObjects(instance.ring, batch.size());
        } else {
            guessStartValues(instance, batch);
            saved.readNextObjects(instance.ring, batch.size());
            saved.copyNumbers(first, batch);
            batch.age(batch.scratch(), batch.ageColumn());
            batch.refresh();
            saved.copyNumbers(first, batch); // What was saved wins over what has been worked out again.
        }
        instance.ring.append(batch.columns(), batch.size(), batch.size());
    }
}

} // namespace mote::detail
