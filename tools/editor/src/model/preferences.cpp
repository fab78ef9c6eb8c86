#include "model/preferences.hpp"

#include "mote/detail/draft_text.hpp"
#include "mote/detail/files.hpp"

#include <algorithm>
#include <cstdlib>

namespace mote::editor {
namespace {

constexpr const char* preferencesFile = "editor.json";

/// Empty if the environment has no such variable.
std::filesystem::path folderNamedBy(const std::filesystem::path& variable) {
#ifdef _WIN32
    const wchar_t* value = _wgetenv(variable.c_str());
#else
    const char* value = std::getenv(variable.c_str()); // NOLINT(concurrency-mt-unsafe): Mote sets none.
#endif
    return value != nullptr ? value : std::filesystem::path{};
}

} // namespace

std::filesystem::path userFolder() {
#if defined(_WIN32)
    return std::filesystem::absolute(folderNamedBy("APPDATA") / "Mote");
#elif defined(__APPLE__)
    return std::filesystem::absolute(folderNamedBy("HOME") / "Library/Application Support/Mote");
#else
    const std::filesystem::path chosen = folderNamedBy("XDG_CONFIG_HOME");
    return std::filesystem::absolute((chosen.empty() ? folderNamedBy("HOME") / ".config" : chosen) / "mote");
#endif
}

Preferences Preferences::load(const std::filesystem::path& folder, const Library& library) {
    Preferences loaded;
    try {
        const std::string text = detail::readWholeFile(folder / preferencesFile, limits::fileSize);
        detail::readFields(text, [&](Fields& f) { loaded.describe(f); }, library);
    } catch (const Error&) {
        return {};
    }
    loaded.scale = std::clamp(loaded.scale, leastScale, greatestScale);
    return loaded;
}

void Preferences::save(const std::filesystem::path& folder, const Library& library) {
    try {
        std::filesystem::create_directories(folder);
        detail::writeWholeFile(folder / preferencesFile, detail::writeFields([&](Fields& f) { describe(f); }, library));
    } catch (const std::exception&) {
        return;
    }
}

void Preferences::noteRecent(const std::filesystem::path& file) {
    constexpr std::size_t mostRecent = 10;
    std::error_code ignored;
    const std::string path = detail::toUtf8(std::filesystem::weakly_canonical(file, ignored));
    std::erase(recent, path);
    recent.insert(recent.begin(), path);
    recent.resize(std::min(recent.size(), mostRecent));
}

void Preferences::describe(Fields& f) {
    f("windowSize", windowSize);
    f("scale", scale);
    f("leftWidth", leftWidth);
    f("rightWidth", rightWidth);
    f("timelineHeight", timelineHeight);
    f("browserHeight", browserHeight);
    f("background", background);
    f("backdrop", backdrop);
    f("recent", recent);
}

} // namespace mote::editor
