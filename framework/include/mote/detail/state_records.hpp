#pragma once

#include "mote/definition.hpp"
#include "mote/detail/origin.hpp"
#include "mote/manager.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

/// Running state as plain data that is the same on every machine: what snapshots hold, and checksums cover.
/// The names and layouts of the records are part of the snapshot format.
namespace mote::detail {

using Records = std::map<std::string, std::vector<std::uint32_t>>;

struct CapturedSystem {
    Definition definition;
    const Origin* origin; ///< Null unless it came from a file.
    Records records;
};

struct CapturedManager {
    Records records;
    std::vector<CapturedSystem> plays;
};

/// Throws `Error` for a varying whose type has no records.
[[nodiscard]] CapturedSystem capture(const ParticleSystem& system);
[[nodiscard]] CapturedManager capture(const Manager& manager);

struct LoadedSystem {
    Effect effect; ///< As it was saved, with what the game had changed.
    std::optional<Origin> origin;
    std::optional<Effect> file; ///< What its file holds now, if that loads.
    bool hasChanged = false;    ///< That is another version.
    Records records;
};

/// All or nothing: throws `Error` for records that do not fit. Warns of a changed file that a play cannot take on.
void restore(ParticleSystem& system, const LoadedSystem& loaded, Diagnostics& warnings);
void restore(Manager& manager, const Records& records, std::span<const LoadedSystem> plays, Diagnostics& warnings);

} // namespace mote::detail
