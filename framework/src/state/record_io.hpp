#pragma once

#include "mote/detail/spelling.hpp"
#include "mote/detail/state_records.hpp"

#include <bit>
#include <optional>
#include <type_traits>

namespace mote::detail {

/// Appends values to a record, as one word or two.
class RecordWriter {
public:
    RecordWriter(Records& records, const std::string& name) : m_words(records[name]) {}

    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

private:
    template <class T>
    void put(const T& value) {
        if constexpr (std::same_as<T, Time>) {
            put(value.count());
        } else if constexpr (sizeof(T) == 8) {
            const auto bits = std::bit_cast<std::uint64_t>(value);
            m_words.insert(m_words.end(), {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)});
        } else if constexpr (std::same_as<T, float>) {
            m_words.push_back(std::bit_cast<std::uint32_t>(value));
        } else {
            m_words.push_back(static_cast<std::uint32_t>(value));
        }
    }

    std::vector<std::uint32_t>& m_words;
};

/// Reads them back. Whatever is missing or out of range throws `Error`.
class RecordReader {
public:
    RecordReader(const Records& records, std::string name) : m_name(std::move(name)) {
        const auto found = records.find(m_name);
        require(found != records.end());
        m_words = found->second;
    }

    /// For a record that an earlier release may not have written.
    [[nodiscard]] static std::optional<RecordReader> find(const Records& records, const std::string& name) {
        return records.contains(name) ? std::optional{RecordReader{records, name}} : std::nullopt;
    }

    template <class... Values>
    void operator()(Values&... values) {
        (take(values), ...);
    }

    [[nodiscard]] std::span<const std::uint32_t> rest() const noexcept { return m_words; }

    void require(bool holds) const {
        if (!holds) {
            throw Error{"the snapshot is not valid: its " + quote(m_name) + " does not fit its effect"};
        }
    }

private:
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

    std::string m_name;
    std::span<const std::uint32_t> m_words;
};

/// What the names of a system's records start with. `index` counts the systems of its tree, parents first.
inline std::string prefixOf(std::size_t index) {
    return std::to_string(index) + ' ';
}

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
