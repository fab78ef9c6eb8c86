#pragma once

#include "mote/detail/records.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/time.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>

namespace mote::detail {

/// Starts a record, and appends values to it as one word or two. It is done with once the next record is started.
class RecordWriter {
public:
    RecordWriter(Records& records, RecordNames::Id name) : m_records(records), m_first(records.size() + 2) {
        records.insert(records.end(), {name, 0});
    }

    template <class... Values>
    void operator()(const Values&... values) {
        std::array<std::uint32_t, 2 * sizeof...(Values)> words{};
        std::uint32_t* end = words.data();
        ((end = put(end, values)), ...);
        m_records.insert(m_records.end(), words.data(), end);
        count();
    }

    /// Appends the bits of things that consist of floats.
    template <class T>
    void floats(std::span<const T> values) {
        static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % sizeof(float) == 0);
        if (const std::size_t end = m_records.size(); !values.empty()) {
            m_records.resize(end + values.size_bytes() / sizeof(float));
            std::memcpy(&m_records[end], values.data(), values.size_bytes());
            count();
        }
    }

private:
    void count() { m_records[m_first - 1] = static_cast<std::uint32_t>(m_records.size() - m_first); }

    /// Returns the end of what it has written.
    template <class T>
    static std::uint32_t* put(std::uint32_t* to, const T& value) {
        if constexpr (std::same_as<T, Time>) {
            return put(to, value.count());
        } else if constexpr (sizeof(T) == 8) {
            const auto bits = std::bit_cast<std::uint64_t>(value);
            return put(put(to, static_cast<std::uint32_t>(bits)), static_cast<std::uint32_t>(bits >> 32U));
        } else if constexpr (std::same_as<T, float>) {
            return put(to, std::bit_cast<std::uint32_t>(value));
        } else {
            *to = static_cast<std::uint32_t>(value);
            return to + 1;
        }
    }

    Records& m_records;
    std::size_t m_first; ///< The index of the record's first word.
};

/// A flag is an empty record, which is there if it is set.
inline void writeFlag(Records& records, RecordNames::Id name, bool isSet) {
    if (isSet) {
        appendRecord(records, name);
    }
}

/// Reads a record's values back. Whatever is missing or out of range throws `Error`.
class RecordReader {
public:
    RecordReader(const RecordNames& names, RecordNames::Id name, Words words)
        : m_names(&names), m_name(name), m_words(words) {}

    template <class... Values>
    void operator()(Values&... values) {
        (take(values), ...);
    }

    [[nodiscard]] Words rest() const noexcept { return m_words; }

    void require(bool holds) const {
        if (!holds) {
            refuse();
        }
    }

private:
    [[noreturn]] void refuse() const {
        throw Error{"the snapshot is not valid: its " + quote(m_names->all()[m_name]) + " does not fit its effect"};
    }

    std::uint32_t word() {
        require(!m_words.empty());
        return std::exchange(m_words, m_words.subspan(1)).front();
    }

    template <class T>
    void take(T& value) {
        if constexpr (std::same_as<T, Time>) {
            std::int64_t ticks = 0;
            take(ticks);
            value = Time{ticks};
            require(value >= -std::chrono::years{100} && value <= std::chrono::years{100});
        } else if constexpr (sizeof(T) == 8) {
            const std::uint64_t low = word();
            value = std::bit_cast<T>(low | std::uint64_t{word()} << 32U);
        } else if constexpr (std::same_as<T, float>) {
            value = std::bit_cast<float>(word());
        } else {
            value = static_cast<T>(word());
        }
    }

    const RecordNames* m_names;
    RecordNames::Id m_name;
    Words m_words;
};

/// Finds the records of one play, effect or manager at a time by their names.
class RecordIndex {
public:
    explicit RecordIndex(const RecordNames& names) : m_names(names) {}

    /// Turns to other records, which must outlive their use. Throws `Error` if they are malformed.
    void open(const Records& records) {
        ++m_turn;
        m_entries.resize(m_names.all().size());
        forEachRecord(records, m_names, [&](RecordNames::Id name, Words words) { m_entries[name] = {m_turn, words}; });
    }

    [[nodiscard]] bool contains(RecordNames::Id name) const noexcept {
        return name < m_entries.size() && m_entries[name].turn == m_turn;
    }

    /// For a record that may be missing, as one is that an earlier release did not write.
    [[nodiscard]] std::optional<RecordReader> find(RecordNames::Id name) const {
        return contains(name) ? std::optional{RecordReader{m_names, name, m_entries[name].words}} : std::nullopt;
    }

    /// Throws `Error` if it is missing.
    [[nodiscard]] RecordReader get(RecordNames::Id name) const {
        const RecordReader reader = find(name).value_or(RecordReader{m_names, name, {}});
        reader.require(contains(name));
        return reader;
    }

private:
    struct Entry {
        std::uint64_t turn = 0; ///< The entry is stale unless this is `m_turn`.
        Words words;
    };

    const RecordNames& m_names;
    std::vector<Entry> m_entries; ///< By name.
    std::uint64_t m_turn = 0;
};

/// These list the members once, for both directions.
template <class Io, class P>
void ioPose(Io& io, P& p) {
    io(p.position.x, p.position.y, p.position.z, p.rotation, p.scale.x, p.scale.y, p.scale.z, p.tilt.x, p.tilt.y);
}

template <class Io, class C>
void ioColor(Io& io, C& c) {
    io(c.r, c.g, c.b, c.a);
}

template <class Io, class C>
void ioCounts(Io& io, C& counts) {
    io(counts.born, counts.dropped, counts.skipped);
}

} // namespace mote::detail
