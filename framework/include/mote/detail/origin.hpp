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

} // namespace mote::detail
