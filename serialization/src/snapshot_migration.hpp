#pragma once

#include "snapshot_body.hpp"
#include "snapshot_contents.hpp"

namespace mote::detail {

/// In version 1 each play has a definition of its own, with its place and its overrides in it, and each record has its
/// name spelled out.
[[nodiscard]] SnapshotContents readVersion1(BodyReader& in);

} // namespace mote::detail
