#include "ui/curve_editor.hpp"

#include "model/probes.hpp"
#include "ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

constexpr float handleRadius = 5;
constexpr float plotMargin = 8;
constexpr float rampHeight = 36;
constexpr std::size_t plotSamples = 129;
constexpr std::array<ImU32, 3> componentColors{IM_COL32(255, 130, 120, 255), IM_COL32(130, 225, 130, 255),
                                               IM_COL32(120, 180, 255, 255)};

/// A span of numbers, and where its ends are on the screen.
struct PlotAxis {
    float least = 0;
    float greatest = 1;
    float from = 0;
    float to = 0;

    [[nodiscard]] float pixel(float number) const {
        return std::lerp(from, to, std::clamp((number - least) / (greatest - least), 0.f, 1.f));
    }
    /// Rounded to the decimal that is about a pixel.
    [[nodiscard]] float number(float place) const {
        const double perUnit = std::pow(10.0, 2 - std::round(std::log10(static_cast<double>(greatest - least))));
        return static_cast<float>(std::round(std::lerp(least, greatest, (place - from) / (to - from)) * perUnit) /
                                  perUnit);
    }
    void include(float number) {
        least = std::max(std::min(least, number), -limits::magnitude);
        greatest = std::min(std::max(greatest, number), limits::magnitude);
    }
    /// Holds the span still while a key is dragged.
    void hold(const char* id, bool isDragging) {
        const IdScope scope{id};
        for (const auto& [name, end] : {std::pair{"least", &least}, std::pair{"greatest", &greatest}}) {
            float& kept = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(name));
            *end = kept = isDragging ? kept : *end;
        }
    }
};

class CurvePlot {
public:
    CurvePlot(std::vector<Key>& keys, std::size_t& selected) : m_keys(keys), m_selected(selected) {}

    bool edit() {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 4 * plotMargin), isRamp() ? 60.f : 150.f};
        ImGui::InvisibleButton("plot", size, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
        m_x = {.from = corner.x + plotMargin, .to = corner.x + size.x - plotMargin};
        m_y = {.from = corner.y + size.y - plotMargin, .to = corner.y + plotMargin};
        fitAxes();
        const bool isChanged = followPointer();

        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, ImGui::GetColorU32(ImGuiCol_FrameBg), 3);
        const std::vector<Numbers> values = curveValues(m_keys, m_x.least, m_x.greatest, plotSamples);
        isRamp() ? drawRamp(list, values) : drawGraph(list, values);
        drawHandles(list);
        return isChanged;
    }

private:
    struct Handle {
        std::size_t key;
        std::size_t component;
    };

    [[nodiscard]] bool isRamp() const { return m_keys.front().value.count == componentCount<Color>; }
    [[nodiscard]] std::size_t lines() const { return isRamp() ? 1 : m_keys.front().value.count; }
    [[nodiscard]] ImVec2 placeOf(Handle handle) const {
        const Key& key = m_keys[handle.key];
        return {m_x.pixel(key.at), isRamp() ? m_y.from : m_y.pixel(key.value[handle.component])};
    }
    [[nodiscard]] float sampleX(std::size_t index) const {
        return std::lerp(m_x.from, m_x.to, static_cast<float>(index) / (plotSamples - 1));
    }

    void fitAxes() {
        for (const Key& key : m_keys) {
            m_x.include(key.at);
            for (std::size_t c = 0; c < key.value.count; ++c) {
                m_y.include(key.value[c] * 1.25f); // Room to drag into.
            }
        }
        const bool isDragging = ImGui::IsItemActive() && !ImGui::IsItemActivated();
        m_x.hold("x", isDragging);
        m_y.hold("y", isDragging);
    }

    [[nodiscard]] std::optional<Handle> handleAt(ImVec2 pointer) const {
        std::optional<Handle> nearest;
        float least = 2 * handleRadius;
        for (std::size_t key = 0; key < m_keys.size(); ++key) {
            for (std::size_t c = 0; c < lines(); ++c) {
                const ImVec2 place = placeOf({key, c});
                if (const float distance = std::hypot(place.x - pointer.x, isRamp() ? 0 : place.y - pointer.y);
                    distance < least) {
                    least = distance;
                    nearest = {key, c};
                }
            }
        }
        return nearest;
    }

    bool followPointer() {
        const ImVec2 pointer = ImGui::GetMousePos();
        const std::optional<Handle> hovered = ImGui::IsItemHovered() ? handleAt(pointer) : std::nullopt;
        int& heldComponent = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("held"), -1);
        if (ImGui::IsItemActivated()) {
            m_selected = hovered ? hovered->key : m_selected;
            heldComponent = hovered ? static_cast<int>(hovered->component) : -1;
        }
        if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right) && m_keys.size() > 1) {
            m_keys.erase(m_keys.begin() + static_cast<std::ptrdiff_t>(hovered->key));
            m_selected = std::min(m_selected, m_keys.size() - 1);
            return true;
        }
        if (!hovered && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            addKey(pointer);
            heldComponent = 0;
            return true;
        }
        const bool isDragging = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2);
        return isDragging && heldComponent >= 0 && dragTo(pointer, static_cast<std::size_t>(heldComponent));
    }

    /// On the curve, or at the pointer if there is one line.
    void addKey(ImVec2 pointer) {
        const float at = std::clamp(m_x.number(pointer.x), m_x.least, m_x.greatest);
        const auto next = std::ranges::find_if(m_keys, [&](const Key& key) { return key.at > at; });
        Key key = next == m_keys.begin() ? *next : *std::prev(next);
        key.at = at;
        if (const std::vector<Numbers> values = curveValues(m_keys, at, at + 1, 2); !values.empty()) {
            const float steps = isRamp() ? 255 : 1000;
            std::ranges::transform(values.front().values, key.value.values.begin(),
                                   [&](float number) { return std::round(number * steps) / steps; });
        }
        if (key.value.count == 1) {
            key.value = m_y.number(pointer.y);
        }
        m_selected = static_cast<std::size_t>(next - m_keys.begin());
        m_keys.insert(next, key);
    }

    bool dragTo(ImVec2 pointer, std::size_t component) {
        Key& key = m_keys[m_selected];
        const Key before = key;
        const float earliest = m_selected > 0 ? m_keys[m_selected - 1].at : m_x.least;
        const float latest = m_selected + 1 < m_keys.size() ? m_keys[m_selected + 1].at : m_x.greatest;
        key.at = std::max(earliest, std::min(m_x.number(pointer.x), latest));
        if (!isRamp()) {
            // It rests at 0 for a while, since most curves end there.
            const float below = pointer.y - m_y.pixel(0);
            key.value.values[component] = below > -2 && below < 3 * plotMargin ? 0 : m_y.number(pointer.y);
        }
        return key.at != before.at || key.value != before.value;
    }

    void drawGraph(ImDrawList& list, const std::vector<Numbers>& values) const {
        const ImU32 faint = ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.35f);
        const ImU32 label = ImGui::GetColorU32(ImGuiCol_TextDisabled);
        for (const float level : {0.f, 1.f}) {
            list.AddLine({m_x.from, m_y.pixel(level)}, {m_x.to, m_y.pixel(level)}, faint);
        }
        list.AddText({m_x.from, m_y.to - handleRadius}, label, brief(m_y.greatest).c_str());
        list.AddText({m_x.from, m_y.from - ImGui::GetFontSize()}, label, brief(m_y.least).c_str());
        for (std::size_t c = 0; c < lines(); ++c) {
            const ImU32 color = lines() == 1 ? ImGui::GetColorU32(accentColor) : componentColors.at(c);
            const auto point = [&](std::size_t index) { return ImVec2{sampleX(index), m_y.pixel(values[index][c])}; };
            for (std::size_t index = 1; index < values.size(); ++index) {
                list.AddLine(point(index - 1), point(index), color, 2);
            }
        }
    }

    /// Opaque above, and over a chequerboard below.
    void drawRamp(ImDrawList& list, const std::vector<Numbers>& values) const {
        constexpr float square = rampHeight / 4;
        const float middle = m_y.to + 2 * square;
        for (int column = 0; m_x.from + square * static_cast<float>(column) < m_x.to; ++column) {
            const ImVec2 corner{m_x.from + square * static_cast<float>(column),
                                middle + square * static_cast<float>(column % 2)};
            list.AddRectFilled(corner, {std::min(corner.x + square, m_x.to), corner.y + square},
                               IM_COL32(110, 110, 110, 255));
        }
        for (std::size_t index = 1; index < values.size(); ++index) {
            for (const float top : {m_y.to, middle}) {
                const ImU32 left = packed(values[index - 1], top != middle);
                const ImU32 right = packed(values[index], top != middle);
                list.AddRectFilledMultiColor({sampleX(index - 1), top}, {sampleX(index), top + 2 * square}, left, right,
                                             right, left);
            }
        }
    }

    [[nodiscard]] static ImU32 packed(const Numbers& color, bool isOpaque) {
        return ImGui::ColorConvertFloat4ToU32({color[0], color[1], color[2], isOpaque ? 1 : color[3]});
    }

    void drawHandles(ImDrawList& list) const {
        for (std::size_t key = 0; key < m_keys.size(); ++key) {
            for (std::size_t c = 0; c < lines(); ++c) {
                const ImU32 rim = key == m_selected ? ImGui::GetColorU32(warningColor) : IM_COL32_WHITE;
                list.AddCircleFilled(placeOf({key, c}), handleRadius + 1, rim);
                list.AddCircleFilled(placeOf({key, c}), handleRadius - 1,
                                     isRamp() ? packed(m_keys[key].value, true) : IM_COL32(30, 30, 40, 255));
            }
        }
    }

    std::vector<Key>& m_keys;
    std::size_t& m_selected;
    PlotAxis m_x;
    PlotAxis m_y;
};

} // namespace

bool editCurve(std::vector<Key>& keys, std::size_t& selected) {
    return CurvePlot{keys, selected}.edit();
}

} // namespace mote::editor
