#pragma once

#include "mote/effect.hpp"
#include "mote/import_options.hpp"

#include <cstdint>
#include <map>
#include <string>

/// Where effects came from, for saving and reloading them.
namespace mote::detail {

/// A file as loading found it.
struct FileVersion {
    std::uint64_t fingerprint = 0; ///< 0 if it could not be read.
    bool isImage = false;

    friend bool operator==(FileVersion, FileVersion) = default;
};
using FileVersions = std::map<std::string, FileVersion>; ///< By path.

struct Origin {
    std::string path;
    ImportOptions options{};
    std::uint64_t fingerprint = 0; ///< Of the file and the effect files that it uses.
    FileVersions files{};          ///< All that loading asked for.
};

/// Null unless it came from a file.
[[nodiscard]] const Origin* originOf(const Effect& effect) noexcept;

/// The effect's own system, which has no particles and cannot run.
[[nodiscard]] const ParticleSystem& definitionOf(const Effect& effect) noexcept;

/// A system to build on, with no storage yet. It is saved as the effect's file and what has been changed since.
[[nodiscard]] ParticleSystem basedOn(const Effect& effect);
/// That effect, or null.
[[nodiscard]] const Effect* baseOf(const ParticleSystem& system) noexcept;

} // namespace mote::detail
