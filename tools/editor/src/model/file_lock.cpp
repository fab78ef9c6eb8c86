#include "model/file_lock.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <utility>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace mote::editor {

#ifdef _WIN32

FileLock::FileLock(const std::filesystem::path& file) {
    _wsopen_s(&m_descriptor, file.c_str(), _O_CREAT | _O_RDWR | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
}

FileLock::~FileLock() {
    if (isHeld()) {
        _close(m_descriptor);
    }
}

#else

FileLock::FileLock(const std::filesystem::path& file)
    : m_descriptor(open(file.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    if (isHeld() && flock(m_descriptor, LOCK_EX | LOCK_NB) != 0) {
        close(std::exchange(m_descriptor, -1));
    }
}

FileLock::~FileLock() {
    if (isHeld()) {
        close(m_descriptor);
    }
}

#endif

} // namespace mote::editor
