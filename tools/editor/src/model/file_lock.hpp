#pragma once

#include <filesystem>

namespace mote::editor {

/// Holds a file against all other locks until it is destroyed, or until the process ends in any way.
class FileLock {
public:
    /// Makes the file if need be, and does not wait.
    explicit FileLock(const std::filesystem::path& file);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

    [[nodiscard]] bool isHeld() const noexcept { return m_descriptor >= 0; }

private:
    int m_descriptor = -1;
};

} // namespace mote::editor
