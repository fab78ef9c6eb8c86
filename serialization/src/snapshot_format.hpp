#pragma once

#include "mote/detail/packed_effect.hpp"
#include "mote/detail/state_records.hpp"

/// Between a snapshot's contents and its bytes; docs/time-travel.md gives the layout.
namespace mote::detail {

struct SnapshotContents {
    struct System {
        PackedEffect definition;
        Origin origin; ///< With an empty path if it came from no file.
        Records records;
    };

    bool isManager = false;
    Records records; ///< A manager's own.
    std::vector<System> systems;
};

[[nodiscard]] std::string encodeSnapshot(const SnapshotContents& contents);
/// Throws `Error`. It takes memory only in proportion to the bytes.
[[nodiscard]] SnapshotContents decodeSnapshot(std::string_view bytes);

} // namespace mote::detail
