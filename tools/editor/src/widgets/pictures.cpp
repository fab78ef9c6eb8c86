#include "widgets/pictures.hpp"

#include "model/stopwatch.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/sfml_versions.hpp"

#include <imgui.h>

namespace mote::editor {

std::string versionKeyOf(const std::string& path) {
    std::error_code ignored;
    const auto changed = std::filesystem::last_write_time(detail::toPath(path), ignored).time_since_epoch();
    return path + '\n' + std::to_string(static_cast<std::int64_t>(changed.count()));
}

void Pictures::beginFrame() {
    constexpr double kept = 5; // Seconds.
    m_loadingSeconds = 0;
    std::erase_if(m_entries, [](const auto& entry) { return entry.second.wantedAt < ImGui::GetTime() - kept; });
}

const sf::Texture* Pictures::of(const Texture& texture) {
    constexpr double loadingEachFrame = 0.01;
    constexpr unsigned largestPixelArt = 32;
    const std::string key = texture.image ? std::to_string(reinterpret_cast<std::uintptr_t>(texture.image.get()))
                            : texture.isBuiltIn() ? texture.name
                                                  : versionKeyOf(texture.path());
    if (texture.empty() || (!m_entries.contains(key) && m_loadingSeconds > loadingEachFrame)) {
        return nullptr;
    }
    const auto [found, isNew] = m_entries.try_emplace(key);
    Entry& entry = found->second;
    entry.wantedAt = ImGui::GetTime();
    if (isNew) {
        const Stopwatch watch;
        entry.embedded = texture.image;
        try {
            const std::shared_ptr<const Image> image = m_library.loadImage(texture);
            if (detail::create(entry.texture, {image->width, image->height})) {
                entry.texture.update(image->pixels.data());
                entry.texture.setSmooth(std::max(image->width, image->height) > largestPixelArt);
            }
        } catch (const Error&) { // The renderer's warning says why.
            entry.texture = {};
        }
        m_loadingSeconds += watch.seconds();
    }
    return entry.texture.getSize().x > 0 ? &entry.texture : nullptr;
}

} // namespace mote::editor
