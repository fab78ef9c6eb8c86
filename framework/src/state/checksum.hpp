#pragma once

#include "mote/detail/records.hpp"

namespace mote::detail {

/// Hashes one group of records after another. Within a group their order does not count, so neither does the order in
/// which a program keeps its columns.
class Checksum {
public:
    explicit Checksum(const RecordNames& names) : m_names(names) {}

    void add(const Records& records);
    [[nodiscard]] std::uint64_t value() const noexcept { return m_value; }

private:
    const RecordNames& m_names;
    std::vector<std::uint64_t> m_nameHashes; ///< By name.
    std::uint64_t m_value = 0;
};

} // namespace mote::detail
