#pragma once

#include "mote/detail/origin.hpp"
#include "mote/library.hpp"

#include <filesystem>
#include <map>

namespace mote::detail {

/// Tells what is in files now, and reads one only if its time or its size says that it may have changed.
class FileMonitor {
public:
    explicit FileMonitor(const Library& library) : m_library(library) {}

    /// Begins a round, in which each file is looked at once. Forgets the files that the last did not ask about.
    void beginRound();
    /// 0 if it cannot be read.
    [[nodiscard]] std::uint64_t fingerprint(const std::string& path);

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    struct File {
        std::optional<Stamp> stamp{}; ///< Unset while it cannot vouch for the bytes.
        std::uint64_t fingerprint = 0;
        bool isCurrent = false;
    };

    const Library& m_library;
    std::map<std::string, File> m_files;
};

} // namespace mote::detail
