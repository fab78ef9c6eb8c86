#pragma once

#include "mote/detail/state_records.hpp"
#include "play/system.hpp"

/// What a play from a file needs in a snapshot to tell the game's changes from the file's, when that has changed.
namespace mote::detail {

/// The file that a root is a copy of, or whose effect code has changed to make that one; or null.
[[nodiscard]] const Origin* fileOriginOf(const System& root);

void writeVersion(Records& records, const System& root);

/// Marks the game's changes in a restored root, and lets it go on under its file's present version, as on a hot
/// reload. If it cannot, it warns.
void readVersion(System& root, const LoadedSystem& loaded, Diagnostics& warnings);

/// For a play that cannot take on its file's present version.
[[nodiscard]] Diagnostic staysAsSaved(const LoadedSystem& loaded, const Error& cause);

} // namespace mote::detail
