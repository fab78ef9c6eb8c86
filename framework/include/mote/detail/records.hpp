#pragma once

#include "mote/error.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

/// Named arrays of 32-bit words, which are the same on every machine: what snapshots hold, and checksums cover.
namespace mote::detail {

/// The names of one snapshot's records. Each is stored once, and a record holds its number.
class RecordNames {
public:
    using Id = std::uint32_t;

    /// A new name gets the next number.
    Id idOf(std::string name) {
        const auto [entry, isNew] = m_ids.try_emplace(name, static_cast<Id>(m_names.size()));
        if (isNew) {
            m_names.push_back(std::move(name));
        }
        return entry->second;
    }

    /// By number.
    [[nodiscard]] const std::vector<std::string>& all() const noexcept { return m_names; }

private:
    std::vector<std::string> m_names;
    std::unordered_map<std::string, Id> m_ids;
};

/// Records end to end. Each is the number of its name, the count of its words, and those words.
using Records = std::vector<std::uint32_t>;
using Words = std::span<const std::uint32_t>;

inline void appendRecord(Records& records, RecordNames::Id name, Words words = {}) {
    records.push_back(name);
    records.push_back(static_cast<std::uint32_t>(words.size()));
    records.insert(records.end(), words.begin(), words.end());
}

/// Visits each record's name and words. Throws `Error` for one that is cut off, or whose name is not among `names`.
template <class Visit>
void forEachRecord(Words records, const RecordNames& names, const Visit& visit) {
    while (!records.empty()) {
        if (records.size() < 2 || records[0] >= names.all().size() || records[1] > records.size() - 2) {
            throw Error{"the snapshot is not valid: a record in it is cut off, or has no name"};
        }
        const Words words = records.subspan(2, records[1]);
        visit(records[0], words);
        records = records.subspan(2 + words.size());
    }
}

} // namespace mote::detail
