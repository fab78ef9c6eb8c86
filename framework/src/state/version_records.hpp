#pragma once

#include "play/system.hpp"
#include "state/reading.hpp"

/// What a play from a file needs in a snapshot to tell the game's changes from the file's, when that has changed.
/// What code changed to make an effect of a file's counts as the game's.
namespace mote::detail {

/// The file that a root is a copy of, or whose effect code has changed to make that one; or null.
[[nodiscard]] const Origin* fileOriginOf(const System& root);

/// The records of a play's effect: the authors of its effectors, and the settings that its file had.
[[nodiscard]] Records versionRecordsOf(const System& root, RecordNames& names);
/// Flags the parameters that the game has given their values.
void writeOverrideMarks(Records& records, PlayNames& names, const System& root);

/// Marks the game's changes in a restored root, and lets it go on under its file's present version, as on a hot
/// reload. If it cannot, it warns.
void readVersion(System& root, SavedEffect& effect, Reading& reading);

/// For a play that cannot take on its file's present version.
[[nodiscard]] Diagnostic staysAsSaved(const LoadedEffect& loaded, const Error& cause);

} // namespace mote::detail
