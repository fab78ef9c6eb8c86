#pragma once

#include "mote/library.hpp"
#include "mote/manager.hpp"

#include <string>
#include <string_view>

/// Running state for save games: portable, versioned and checked. A snapshot holds the definitions as well, so it needs
/// what an effect file needs: no lambdas, and types that the library knows. Signals and what the game provides are not
/// part of it.
namespace mote {

/// The version that this Mote writes, and the newest that it reads.
inline constexpr int snapshotVersion = 2;

/// The bytes of a snapshot. The system is a root.
[[nodiscard]] std::string saveSnapshot(const ParticleSystem& system, const Library& library);
/// A play that cannot be saved is left out, as one with `PlayOptions::saved` off is, and its handle is stale after
/// loading. A warning of it is added to `warnings`, or else goes to `Library::warn`.
[[nodiscard]] std::string saveSnapshot(const Manager& manager, const Library& library, Diagnostics* warnings = nullptr);

/// Replaces the target's definition and state, or a manager's plays, whose handles then work as they did.
/// All or nothing: throws `Error` for bytes that are damaged, of the other kind, or of a newer version.
///
/// A play whose file has changed since goes on under the new version, as on a hot reload. One whose file is gone or no
/// longer fits goes on as it was saved, with a warning, which is returned and also given to `Library::warn`.
Diagnostics loadSnapshot(ParticleSystem& system, std::string_view bytes, const Library& library);
Diagnostics loadSnapshot(Manager& manager, std::string_view bytes, const Library& library);

namespace detail {
/// The same, without looking at the effect's file.
void loadSnapshotAsSaved(ParticleSystem& system, std::string_view bytes, const Library& library);
} // namespace detail

} // namespace mote
