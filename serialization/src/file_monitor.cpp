#include "mote/detail/file_monitor.hpp"

#include "mote/detail/files.hpp"

namespace mote::detail {

void FileMonitor::beginRound() {
    std::erase_if(m_files, [](const auto& entry) { return !entry.second.isCurrent; });
    for (auto& [path, file] : m_files) {
        file.isCurrent = false;
    }
}

std::uint64_t FileMonitor::fingerprint(const std::string& path) {
    File& file = m_files[path];
    if (std::exchange(file.isCurrent, true)) {
        return file.fingerprint;
    }
    const std::filesystem::path place = toPath(path);
    std::error_code error;
    const Stamp stamp{std::filesystem::last_write_time(place, error), std::filesystem::file_size(place, error)};
    if (!error && file.stamp == stamp) {
        return file.fingerprint;
    }
    // A second save within the clock's grain, which is two seconds on FAT, would leave the time as it is.
    const bool isSettled = !error && std::chrono::abs(std::filesystem::file_time_type::clock::now() - stamp.first) >
                                         std::chrono::seconds{2};
    try {
        file.fingerprint = fingerprintOf(m_library.readFile(place, limits::imageFileSize));
        file.stamp = isSettled ? std::optional{stamp} : std::nullopt;
    } catch (const Error&) {
        file = {.isCurrent = true};
    }
    return file.fingerprint;
}

bool FileWatch::poll(FileMonitor& monitor) {
    bool isSteady = true;
    for (auto& [path, known] : m_known) {
        const std::uint64_t now = monitor.fingerprint(path);
        known = known.value_or(now);
        isSteady &= std::exchange(m_lastPoll[path], now) == now;
    }
    const bool isChanged = isSteady && m_lastPoll != m_known;
    if (isChanged) {
        m_known = m_lastPoll;
    }
    return isChanged;
}

} // namespace mote::detail
