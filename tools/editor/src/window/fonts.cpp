#include "window/fonts.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "mote/error.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

namespace mote::editor {
namespace {

// The first main font that is installed is used, and every fallback.
#if defined(_WIN32)
constexpr auto fontFolder = "C:/Windows/Fonts";
constexpr std::array mainFonts{"segoeui.ttf", "tahoma.ttf", "arial.ttf"};
constexpr std::array fallbackFonts{"msyh.ttc", "YuGothM.ttc", "msgothic.ttc", "malgun.ttf"};
#elif defined(__APPLE__)
constexpr auto fontFolder = "/System/Library/Fonts";
constexpr std::array mainFonts{"Helvetica.ttc", "Arial.ttf"};
constexpr std::array fallbackFonts{"Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "Arial Unicode.ttf"};
#else
constexpr auto fontFolder = "/usr/share/fonts";
constexpr std::array mainFonts{"Inter-Regular.otf", "Inter-Regular.ttf", "NotoSans-Regular.ttf", "DejaVuSans.ttf",
                               "LiberationSans-Regular.ttf"};
constexpr std::array fallbackFonts{"NotoSansCJK-Regular.ttc", "DroidSansFallbackFull.ttf", "wqy-microhei.ttc"};
#endif

/// Pairs of a first and a last character: Latin, Greek with Cyrillic, and punctuation.
constexpr std::array<ImWchar, 6> commonRanges{0x20, 0x17f, 0x370, 0x52f, 0x2010, 0x2027};

/// The bytes of those that are installed, in the order of the names.
std::vector<std::string> readFonts(std::span<const char* const> names, std::size_t most) {
    constexpr std::size_t largestFont = 64U << 20U;
    std::map<std::string, std::filesystem::path> installed;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry{fontFolder, error}, end; entry != end;
         entry.increment(error)) {
        installed.emplace(detail::toUtf8(entry->path().filename()), entry->path());
    }
    std::vector<std::string> fonts;
    for (const char* name : names) {
        try {
            if (installed.contains(name) && fonts.size() < most) {
                fonts.push_back(detail::readWholeFile(installed[name], largestFont));
            }
        } catch (const Error&) {
            continue;
        }
    }
    return fonts;
}

void forEachCharacter(std::string_view text, const auto& visit) {
    while (!text.empty()) {
        unsigned character = 0;
        const int length = ImTextCharFromUtf8(&character, text.data(), text.data() + text.size());
        visit(character);
        text.remove_prefix(std::clamp<std::size_t>(static_cast<std::size_t>(length), 1, text.size()));
    }
}

/// `ImTextureID` is a pointer in some versions of ImGui and an integer in others.
template <class To, class From>
To convertHandle(From handle) {
    std::uintptr_t address = 0;
    if constexpr (std::is_pointer_v<From>) {
        address = reinterpret_cast<std::uintptr_t>(handle);
    } else {
        address = static_cast<std::uintptr_t>(handle);
    }
    if constexpr (std::is_pointer_v<To>) {
        return reinterpret_cast<To>(address); // NOLINT(performance-no-int-to-ptr)
    } else {
        return address;
    }
}

} // namespace

Fonts::Fonts() {
    if (std::vector<std::string> found = readFonts(mainFonts, 1); !found.empty()) {
        m_main = std::move(found.front());
    }
}

void Fonts::noteCharacters(std::string_view text) {
    if (std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; })) {
        return;
    }
    forEachCharacter(text, [this](unsigned character) {
        bool isCommon = character < commonRanges[0];
        for (std::size_t range = 0; range < commonRanges.size(); range += 2) {
            isCommon |= character >= commonRanges[range] && character <= commonRanges[range + 1];
        }
        m_isStale |= !isCommon && m_rareCharacters.insert(static_cast<ImWchar>(character)).second;
    });
}

void Fonts::update(float height) {
    m_isStale |= std::exchange(m_height, height) != height;
    if (std::exchange(m_isStale, false)) {
        build();
    }
}

void Fonts::build() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    m_ranges.assign(commonRanges.begin(), commonRanges.end());
    for (const ImWchar character : m_rareCharacters) {
        m_ranges.insert(m_ranges.end(), 2, character);
    }
    m_ranges.push_back(0);
    if (!m_rareCharacters.empty() && m_fallbacks.empty()) {
        m_fallbacks = readFonts(fallbackFonts, fallbackFonts.size());
    }

    ImFontConfig config;
    config.SizePixels = m_height;
    const auto add = [&](std::string& bytes) {
        config.FontDataOwnedByAtlas = false;
        atlas.AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()), m_height, &config, m_ranges.data());
    };
    m_main.empty() ? void(atlas.AddFontDefault(&config)) : add(m_main);
    config.MergeMode = true;
    std::ranges::for_each(m_fallbacks, add);

    unsigned char* pixels = nullptr;
    sf::Vector2i size;
    atlas.GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
    if (detail::create(m_texture, sf::Vector2u{size})) { // SFML reports a failure itself.
        m_texture.update(pixels);
        m_texture.setSmooth(true);
    }
    atlas.SetTexID(idOf(m_texture));
#if IMGUI_VERSION_NUM >= 19200
    ImGui::GetStyle().FontSizeBase = m_height;
#endif
}

bool isEditableText(std::string_view text) {
    bool isEditable = true;
    forEachCharacter(
        text, [&](unsigned character) { isEditable &= character != 0 && character != IM_UNICODE_CODEPOINT_INVALID; });
    return isEditable;
}

ImTextureID idOf(const sf::Texture& texture) {
    return convertHandle<ImTextureID>(&texture);
}

const sf::Texture* textureOf(ImTextureID id) {
    return convertHandle<const sf::Texture*>(id);
}

} // namespace mote::editor
