#pragma once

#include "mote/detail/origin.hpp"
#include "mote/library.hpp"

#include <filesystem>
#include <map>
#include <optional>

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

/// Notices when some files change. A change counts once two polls agree, since half a file may well be a valid one.
class FileWatch {
public:
    /// By path. A file with no fingerprint counts from the first poll.
    using Fingerprints = std::map<std::string, std::optional<std::uint64_t>>;

    explicit FileWatch(Fingerprints files = {}) : m_known(std::move(files)) {}

    /// The files as they were at the last change.
    [[nodiscard]] const Fingerprints& files() const noexcept { return m_known; }
    void add(const std::string& path, std::uint64_t fingerprint) { m_known.try_emplace(path, fingerprint); }
    /// True once for each change.
    [[nodiscard]] bool poll(FileMonitor& monitor);

private:
    Fingerprints m_known;
    Fingerprints m_lastPoll;
};

} // namespace mote::detail
