#pragma once

#include "snapshot_contents.hpp"

/// Between a snapshot's contents and its bytes; docs/architecture.md gives the layout.
namespace mote::detail {

[[nodiscard]] std::string encodeSnapshot(const SnapshotContents& contents);
/// Migrates an older version. Throws `Error`. It takes memory only in proportion to the bytes, and each effect and
/// definition that the result refers to is there.
[[nodiscard]] SnapshotContents decodeSnapshot(std::string_view bytes);

} // namespace mote::detail
