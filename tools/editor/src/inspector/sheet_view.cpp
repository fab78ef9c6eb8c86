#include "inspector/sheet_view.hpp"

#include "widgets/tiles.hpp"
#include "widgets/widgets.hpp"

namespace mote::editor {

void showSheet(const Sheet& sheet, const sf::Texture* image) {
    constexpr std::size_t mostOutlined = 1024;
    if (image == nullptr) {
        return;
    }
    const Vec2 pixels = image->getSize();
    const float width = std::max(widthBeforeButtons(0), 1.f);
    ImGui::Dummy({width, std::clamp(width * pixels.y / pixels.x, scaled(16), scaled(220))});
    const Area area = drawPicture(*image, lastItemArea());
    const float scale = area.size.x / pixels.x;
    const std::size_t count = sheet.columns > 0 && sheet.rows > 0 ? sheet.frameCount() : 0;
    landmark("sheet of " + std::to_string(count), area);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(area.position, area.end(), true);
    for (std::size_t index = 0; index < std::min(count, mostOutlined); ++index) {
        const Region region = sheet.frame(index, pixels);
        const Area frame{area.position + region.position * scale, region.size * scale};
        list.AddRect(frame.position, frame.end(), theme::accent);
        const std::string number = std::to_string(index);
        if (const Area tag{frame.position + Vec2{1, 1}, {widthOf(number) + scaled(4), ImGui::GetFontSize()}};
            1.5f * tag.size.x < frame.size.x && 1.5f * tag.size.y < frame.size.y) {
            list.AddRectFilled(tag.position, tag.end(), faded(theme::gap, 0.7f));
            drawText(number, tag, theme::text, 0.5f);
        }
    }
    list.PopClipRect();
}

} // namespace mote::editor
