#pragma once

#include "file_monitor.hpp"

#include <map>
#include <optional>
#include <string>

namespace mote::editor {

/// Notices when files change. A change counts once two looks agree, so that half-written files are passed over.
class FileWatch {
public:
    /// By path. With none, a file counts from the first look.
    using Fingerprints = std::map<std::string, std::optional<std::uint64_t>>;

    explicit FileWatch(const Library& library) : m_monitor(library) {}

    void watch(Fingerprints files);
    /// True once for each change.
    [[nodiscard]] bool look();

private:
    detail::FileMonitor m_monitor;
    Fingerprints m_known;
    Fingerprints m_lastLook;
};

} // namespace mote::editor
