#pragma once

#include "mote/detail/state_records.hpp"
#include "node.hpp"

/// What a play from a file needs in a snapshot to tell the game's changes from the file's, when that has changed.
namespace mote::detail {

/// The file that a root is a copy of, or whose effect code has changed to make that one; or null.
[[nodiscard]] const Origin* fileOriginOf(const Node& root);

void writeVersion(Records& records, const Node& root);

/// Lets a restored root go on under its file's present version, as on a hot reload. If it cannot, it warns.
void followFile(Node& root, const LoadedSystem& loaded, Diagnostics& warnings);

/// For a play that cannot take on its file's present version.
[[nodiscard]] Diagnostic staysAsSaved(const LoadedSystem& loaded, const Error& cause);

} // namespace mote::detail
