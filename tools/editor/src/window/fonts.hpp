#pragma once

#include <SFML/Graphics/Texture.hpp>
#include <imgui.h>

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace mote::editor {

/// The system's own interface font, with its Chinese, Japanese and Korean ones behind it. Latin, Greek and Cyrillic
/// are always in the texture. Any other character joins them in the frame after it was first shown.
class Fonts {
public:
    Fonts();

    void noteCharacters(std::string_view text);
    /// Call it between frames. `height` is in pixels.
    void update(float height);
    [[nodiscard]] const sf::Texture& texture() const noexcept { return m_texture; }

private:
    void build();

    std::string m_main; ///< A font file's bytes; empty if none was found.
    std::vector<std::string> m_fallbacks;
    std::set<ImWchar> m_rareCharacters;
    std::vector<ImWchar> m_ranges; ///< ImGui keeps a pointer to them.
    float m_height = 0;
    bool m_isStale = true;
    sf::Texture m_texture;
};

/// Whether a text box would keep it whole: it is UTF-8, and this build of ImGui has room for each character.
[[nodiscard]] bool isEditableText(std::string_view text);

/// How ImGui's draw lists name a texture, and back.
[[nodiscard]] ImTextureID idOf(const sf::Texture& texture);
[[nodiscard]] const sf::Texture* textureOf(ImTextureID id);

} // namespace mote::editor
