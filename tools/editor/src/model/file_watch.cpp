#include "model/file_watch.hpp"

namespace mote::editor {

void FileWatch::watch(Fingerprints files) {
    m_known = std::move(files);
    m_lastLook.clear();
}

bool FileWatch::look() {
    m_monitor.beginRound();
    Fingerprints now;
    for (auto& [path, known] : m_known) {
        now[path] = m_monitor.fingerprint(path);
        known = known ? known : now[path];
    }
    const bool isChanged = now != m_known && now == m_lastLook;
    if (isChanged) {
        m_known = now;
    }
    m_lastLook = std::move(now);
    return isChanged;
}

} // namespace mote::editor
