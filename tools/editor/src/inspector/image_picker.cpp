#include "inspector/image_picker.hpp"

#include "mote/built_in_sprites.hpp"
#include "mote/detail/files.hpp"
#include "widgets/widgets.hpp"

namespace mote::editor {

std::optional<Texture> ImagePicker::showSprites(const Texture& present) {
    std::optional<Texture> chosen;
    Tiles tiles{62};
    if (tiles.tile("disc", present.empty(), [] { return nullptr; })) {
        chosen.emplace();
    }
    const Area disc = lastItemArea().cutTop(lastItemArea().size.x);
    ImGui::GetWindowDrawList()->AddCircleFilled(disc.middle(), 0.3f * disc.size.x, theme::text, 32);
    for (const BuiltInSprite& sprite : builtInSprites()) {
        // With a folder, pixels that an effector loads are not saved as an image of their own.
        const Texture texture{.name = std::string{sprite.name}, .folder = "."};
        if (tiles.tile(sprite.name.substr(sprite.name.find(':') + 1), present.name == sprite.name,
                       [&] { return m_bench.pictures.of(texture); })) {
            chosen = texture;
        }
    }
    return chosen;
}

std::optional<Texture> ImagePicker::showFiles(const Texture& present) {
    const auto textureOf = [](const std::filesystem::path& file) {
        return Texture{.name = detail::toUtf8(file.filename()), .folder = detail::folderOf(file)};
    };
    std::optional<std::filesystem::path> clicked;
    const std::optional typed = m_files.show(
        scaled(280), [](const std::filesystem::path& file) { return isImageFile(file); },
        [&](Tiles& tiles, const std::filesystem::path& file) {
            const Texture texture = textureOf(file);
            clicked =
                tiles.tile(texture.name, texture.name == present.name, [&] { return m_bench.pictures.of(texture); })
                    ? file
                    : clicked;
        });
    return typed || clicked ? std::optional{textureOf(typed ? *typed : *clicked)} : std::nullopt;
}

bool ImagePicker::pick(Texture& texture) {
    const bool opens = ImGui::Button("##image", {ImGui::CalcItemWidth(), 0});
    tooltip(texture.name);
    Area area = lastItemArea();
    if (const sf::Texture* picture = m_bench.pictures.of(texture)) {
        drawPicture(*picture, area.cutLeft(area.size.y));
    }
    area.cutLeft(ImGui::GetStyle().FramePadding.x);
    drawText(texture.empty()        ? "none"
             : texture.name.empty() ? "embedded"
                                    : detail::toUtf8(detail::toPath(texture.name).filename()),
             area);
    if (opens) {
        m_showsFiles = texture.namesFile();
        m_files.go(m_showsFiles               ? detail::toPath(texture.path()).parent_path()
                   : m_files.folder().empty() ? m_bench.files.folder()
                                              : m_files.folder());
    }

    std::optional<Texture> chosen;
    ImGui::SetNextWindowSize({scaled(360), 0});
    popup("images", opens, [&] {
        m_showsFiles &= !button("Built in", {}, !m_showsFiles);
        ImGui::SameLine();
        m_showsFiles |= button("Files", {}, m_showsFiles);
        chosen = m_showsFiles ? showFiles(texture) : showSprites(texture);
        if (chosen) {
            ImGui::CloseCurrentPopup();
        }
    });
    texture = chosen.value_or(texture);
    return chosen.has_value();
}

} // namespace mote::editor
