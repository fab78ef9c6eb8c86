#include "widgets/tiles.hpp"

#include "widgets/widgets.hpp"
#include "window/fonts.hpp"

namespace mote::editor {

Area drawPicture(const sf::Texture& texture, const Area& room) {
    const Vec2 pixels = texture.getSize();
    const Vec2 size = pixels * std::min(room.size.x / pixels.x, room.size.y / pixels.y);
    const Area area{room.middle() - size * 0.5f, size};
    ImGui::GetWindowDrawList()->AddImageRounded(idOf(texture), area.position, area.end(), {0, 0}, {1, 1},
                                                IM_COL32_WHITE, scaled(4));
    return area;
}

Tiles::Tiles(float side) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float width = ImGui::GetContentRegionAvail().x + gap;
    m_columns = std::max(1, static_cast<int>(width / (scaled(side) + gap)));
    m_side = std::max(1.f, std::floor(width / static_cast<float>(m_columns) - gap));
}

bool Tiles::tile(std::string_view caption, bool isSelected, FunctionRef<const sf::Texture*()> picture) {
    const IdScope id{caption};
    if (m_count++ % m_columns != 0) {
        ImGui::SameLine();
    }
    const bool isClicked = ImGui::InvisibleButton("tile", {m_side, m_side + ImGui::GetFrameHeight()});
    landmark(caption);
    if (ImGui::IsItemVisible()) {
        Area area = lastItemArea();
        const Area frame = area.cutTop(m_side);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(frame.position, frame.end(), theme::well, scaled(4));
        if (const sf::Texture* texture = picture()) {
            drawPicture(*texture, frame);
        }
        if (isSelected || ImGui::IsItemHovered()) {
            list.AddRect(frame.position + Vec2{1, 1}, frame.end() - Vec2{1, 1},
                         isSelected ? theme::accent : theme::quiet, scaled(4), ImDrawFlags_None, scaled(1.5f));
        }
        drawText(caption, area, isSelected ? theme::text : theme::quiet, 0.5f);
    }
    return isClicked;
}

} // namespace mote::editor
