#pragma once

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
    const ParticleSystem* definition;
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
    Effect effect;
    std::optional<Origin> origin;
    bool restarts = false; ///< The effect is not the one that the records are of.
    Records records;
};

/// All or nothing: throws `Error` for records that do not fit.
void restore(ParticleSystem& system, const LoadedSystem& loaded);
void restore(Manager& manager, const Records& records, std::span<const LoadedSystem> plays);

} // namespace mote::detail
