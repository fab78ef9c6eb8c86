#include "model/recovery.hpp"

#include "mote/detail/draft_text.hpp"
#include "mote/detail/files.hpp"

#include <algorithm>
#include <chrono>
#include <random>

namespace mote::editor {

void UnsavedWork::describe(Fields& f) {
    f("title", title);
    f("file", file);
    f("version", version);
    f("draft", draft);
    f("whole", whole);
    f("mended", mended);
}

RecoveryFile::RecoveryFile(const std::filesystem::path& folder)
    : m_file(folder / (std::to_string(std::chrono::system_clock::now().time_since_epoch().count()) + '-' +
                       std::to_string(std::random_device{}()) + ".json")) {}

std::vector<RecoveryFile> RecoveryFile::abandonedIn(const std::filesystem::path& folder) {
    std::vector<RecoveryFile> abandoned;
    std::error_code error;
    for (std::filesystem::directory_iterator entry{folder, error}, end; entry != end; entry.increment(error)) {
        if (entry->path().extension() == ".json") {
            RecoveryFile found;
            found.m_file = entry->path();
            found.m_lock = std::make_unique<FileLock>(found.lockFile());
            if (found.m_lock->isHeld()) {
                abandoned.push_back(std::move(found));
            }
        }
    }
    std::ranges::sort(abandoned, {}, &RecoveryFile::m_file);
    return abandoned;
}

std::filesystem::path RecoveryFile::lockFile() const {
    return std::filesystem::path{m_file}.replace_extension(".lock");
}

void RecoveryFile::write(UnsavedWork work, const Library& library) {
    if (!m_lock || !m_lock->isHeld()) {
        std::error_code ignored; // Writing says what is wrong.
        std::filesystem::create_directories(m_file.parent_path(), ignored);
        m_lock = std::make_unique<FileLock>(lockFile());
    }
    detail::writeWholeFile(m_file, detail::writeFields([&](Fields& f) { work.describe(f); }, library));
}

UnsavedWork RecoveryFile::read(const Library& library) const {
    UnsavedWork work;
    // Escapes make the text of an effect file longer.
    detail::readFields(
        detail::readWholeFile(m_file, 4 * limits::fileSize), [&](Fields& f) { work.describe(f); }, library);
    return work;
}

void RecoveryFile::discard() {
    if (m_lock) {
        std::error_code ignored;
        std::filesystem::remove(m_file, ignored);
        m_lock.reset();
        std::filesystem::remove(lockFile(), ignored);
    }
}

} // namespace mote::editor
