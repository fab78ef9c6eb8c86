#include "state/particle_records.hpp"

#include "mote/detail/type_names.hpp"
#include "state/record_io.hpp"
#include "step/batch_runner.hpp"
#include "step/migration.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

template <class Io, class H>
void ioHistory(Io& io, H& history) {
    io(history.interval, history.newest);
    for (auto& point : history.points) {
        io(point.x, point.y, point.z);
    }
}

std::vector<std::size_t> livingSlots(const Ring& ring) {
    std::vector<std::size_t> slots;
    slots.reserve(ring.living());
    for (std::size_t index = 0; index < ring.batchCount(); ++index) {
        const auto [first, count] = ring.batch(index);
        for (std::size_t slot = first; slot < first + count; ++slot) {
            if (ring.column(column::normalizedAge)[slot] < hole) {
                slots.push_back(slot);
            }
        }
    }
    return slots;
}

/// Returns false for a type that has no records.
bool writeObject(RecordWriter& out, const std::type_info& type, const void* object) {
    if (type == typeid(History)) {
        ioHistory(out, *static_cast<const History*>(object));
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

void readObject(RecordReader& in, const std::type_info& type, void* object) {
    if (type == typeid(History)) {
        auto& history = *static_cast<History*>(object);
        ioHistory(in, history);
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

std::string columnRecord(const std::string& prefix, const Program& program, std::size_t column) {
    return prefix + "column " + portableKey(program, program.storedColumns[column]);
}

/// Visits the name and the index among the ring's objects of each varying that is not made of floats.
void forEachObjectColumn(const Instance& instance, FunctionRef<void(std::string_view, std::size_t)> visit) {
    for (const auto& [name, symbol] : instance.program->symbols.all()) {
        if (const auto column = symbol.count() == 0 ? instance.program->objectColumn(symbol.first) : std::nullopt) {
            visit(name, *column);
        }
    }
}

/// Those of a system's columns that have records.
class SavedColumns {
public:
    SavedColumns(const Records& records, const std::string& prefix, const Instance& instance) {
        const Program& program = *instance.program;
        for (std::size_t c = 0; c < program.storedColumns.size(); ++c) {
            if (const std::string name = columnRecord(prefix, program, c);
                c < column::fixedCount || records.contains(name)) {
                const RecordReader& in = m_numbers.emplace_back(c, RecordReader{records, name}).second;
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
        forEachObjectColumn(instance, [&](std::string_view name, std::size_t column) {
            if (auto in = RecordReader::find(records, (prefix + "objects ").append(name))) {
                m_objects.emplace_back(column, std::move(*in));
            }
        });
    }

    /// Particles.
    [[nodiscard]] std::size_t size() const noexcept { return m_numbers.front().second.rest().size(); }
    [[nodiscard]] bool areAllOf(const Program& program) const noexcept {
        return m_numbers.size() == program.storedColumns.size() && m_objects.size() == program.objectColumns.size();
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

std::string portableKey(const Program& program, const std::string& key) {
    if (!key.starts_with('#')) {
        return key;
    }
    for (std::size_t stage = 0; stage < program.stages.size(); ++stage) {
        if (const std::string prefix = '#' + std::to_string(program.stages[stage].id) + '/'; key.starts_with(prefix)) {
            return '#' + std::to_string(stage) + '/' + key.substr(prefix.size());
        }
    }
    return key;
}

void writeParticles(Records& records, const std::string& prefix, const Instance& instance, bool forSnapshot) {
    if (forSnapshot) {
        RecordWriter{records, prefix + "capacity"}(std::uint64_t{instance.ring.capacity()});
    }
    const std::vector<std::size_t> slots = livingSlots(instance.ring);
    for (std::size_t c = 0; c < instance.program->storedColumns.size(); ++c) {
        auto& words = records[columnRecord(prefix, *instance.program, c)];
        words.resize(slots.size());
        std::ranges::transform(slots, words.begin(), [&](std::size_t slot) {
            return std::bit_cast<std::uint32_t>(instance.ring.column(c)[slot]);
        });
    }
    forEachObjectColumn(instance, [&](std::string_view name, std::size_t column) {
        RecordWriter out{records, (prefix + "objects ").append(name)};
        for (const std::size_t slot : slots) {
            const ObjectArray& array = instance.ring.objects(column);
            if (!writeObject(out, array.type(), array.at(slot)) && forSnapshot) {
                instance.fail(quote(name) + " cannot be saved: a snapshot cannot hold a varying " +
                              typeName(array.type()));
            }
        }
    });
}

void readParticles(const Records& records, const std::string& prefix, Instance& instance) {
    // The pool may have grown; it gets only as much as the particles in the records can have needed.
    RecordReader pool{records, prefix + "capacity"};
    std::uint64_t capacity = 0;
    pool(capacity);
    const std::size_t living = RecordReader{records, columnRecord(prefix, *instance.program, 0)}.rest().size();
    instance.ring.clear();
    makeRoom(instance,
             static_cast<std::size_t>(std::min<std::uint64_t>(capacity, instance.program->capacity + living)));
    pool.require(living <= instance.ring.capacity());

    SavedColumns saved{records, prefix, instance};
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
