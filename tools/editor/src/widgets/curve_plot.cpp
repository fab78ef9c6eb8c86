#include "widgets/curve_plot.hpp"

#include "model/probes.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

constexpr std::size_t plotSamples = 129;
constexpr std::array<ImU32, 3> componentColors{IM_COL32(255, 130, 120, 255), IM_COL32(130, 225, 130, 255),
                                               IM_COL32(120, 180, 255, 255)};
// Pixels at a scale of 1.
constexpr float keyRadius = 5.5f;
constexpr float plotMargin = 10;
constexpr float rampHeight = 32;
constexpr float laneHeight = 14;

bool holdsColors(const std::vector<Key>& keys) {
    return keys.front().value.count == componentCount<Color>;
}

PlotAxis axisAlong(const std::vector<Key>& keys, float left, float width) {
    PlotAxis axis{.from = left + scaled(plotMargin), .to = left + width - scaled(plotMargin)};
    for (const Key& key : keys) {
        axis.include(key.at);
    }
    return axis;
}

/// Each key goes in the first lane that has room for it.
std::vector<int> lanesOf(const std::vector<Key>& keys, const PlotAxis& axis) {
    std::vector<float> lastInLane;
    std::vector<int> lanes;
    for (const Key& key : keys) {
        const float x = axis.pixel(key.at);
        const auto free =
            std::ranges::find_if(lastInLane, [&](float last) { return std::abs(x - last) >= scaled(laneHeight); });
        lanes.push_back(static_cast<int>(free - lastInLane.begin()));
        (free != lastInLane.end() ? *free : lastInLane.emplace_back()) = x;
    }
    return lanes;
}

ImU32 packed(const Numbers& color, bool isOpaque) {
    return ImGui::ColorConvertFloat4ToU32({color[0], color[1], color[2], isOpaque ? 1 : color[3]});
}

} // namespace

float PlotAxis::pixel(float number) const {
    return std::lerp(from, to, std::clamp((number - least) / (greatest - least), 0.f, 1.f));
}

float PlotAxis::number(float place) const {
    const double perUnit = std::pow(10.0, 2 - std::round(std::log10(static_cast<double>(greatest - least))));
    return static_cast<float>(std::round(std::lerp(least, greatest, (place - from) / (to - from)) * perUnit) / perUnit);
}

void PlotAxis::include(float number) {
    least = std::max(std::min(least, number), -limits::magnitude);
    greatest = std::min(std::max(greatest, number), limits::magnitude);
}

void PlotAxis::hold(const char* id, bool isDragging) {
    const IdScope scope{id};
    for (const auto& [name, end] : {std::pair{"least", &least}, std::pair{"greatest", &greatest}}) {
        float& kept = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(name));
        *end = kept = isDragging ? kept : *end;
    }
}

CurvePlot::CurvePlot(const std::vector<Key>& keys, std::size_t selected)
    : m_keys(keys), m_selected(selected), m_area(lastItemArea()),
      m_x(axisAlong(keys, m_area.position.x, m_area.size.x)),
      m_y{.from = m_area.end().y - scaled(plotMargin), .to = m_area.position.y + scaled(plotMargin)} {
    for (const Handle handle : handles()) {
        // With room to drag into.
        m_y.include(1.25f * (handle.kind == Handle::Kind::key ? m_keys[handle.key].value[handle.component]
                                                              : tangentPoint(handle).y));
    }
    const bool isDragging = ImGui::IsItemActive() && !ImGui::IsItemActivated();
    m_x.hold("x", isDragging);
    m_y.hold("y", isDragging);
    m_lanes = lanesOf(keys, m_x);
}

float CurvePlot::heightFor(const std::vector<Key>& keys, float width) {
    if (!holdsColors(keys)) {
        return scaled(150);
    }
    const auto lanes = static_cast<float>(std::ranges::max(lanesOf(keys, axisAlong(keys, 0, width))) + 1);
    return scaled(plotMargin + rampHeight + 6 + lanes * laneHeight);
}

bool CurvePlot::isRamp() const {
    return holdsColors(m_keys);
}

std::vector<CurvePlot::Handle> CurvePlot::handles() const {
    std::vector<Handle> all;
    for (std::size_t key = 0; key < m_keys.size(); ++key) {
        for (std::size_t c = 0; c < (isRamp() ? 1 : m_keys[key].value.count); ++c) {
            all.push_back({key, c});
        }
        if (!isRamp() && m_keys[key].ease == Ease::bezier && key + 1 < m_keys.size()) {
            all.push_back({key, tangentComponent(key), Handle::Kind::firstTangent});
            all.push_back({key, tangentComponent(key), Handle::Kind::secondTangent});
        }
    }
    return all;
}

std::size_t CurvePlot::tangentComponent(std::size_t key) const {
    const auto rise = [&](std::size_t c) { return std::abs(m_keys[key + 1].value[c] - m_keys[key].value[c]); };
    std::size_t steepest = 0;
    for (std::size_t c = 1; c < m_keys[key].value.count; ++c) {
        steepest = rise(c) > rise(steepest) ? c : steepest;
    }
    return steepest;
}

Vec2 CurvePlot::tangentPoint(Handle handle) const {
    const Key& from = m_keys[handle.key];
    const Key& to = m_keys[handle.key + 1];
    const Vec2 share = handle.kind == Handle::Kind::firstTangent ? from.handle1 : from.handle2;
    return {std::lerp(from.at, to.at, share.x),
            std::lerp(from.value[handle.component], to.value[handle.component], share.y)};
}

Vec2 CurvePlot::placeOf(Handle handle) const {
    const Key& key = m_keys[handle.key];
    if (isRamp()) {
        return {m_x.pixel(key.at),
                m_y.to + scaled(rampHeight + 2 + laneHeight * (static_cast<float>(m_lanes[handle.key]) + 0.5f))};
    }
    const Vec2 point =
        handle.kind == Handle::Kind::key ? Vec2{key.at, key.value[handle.component]} : tangentPoint(handle);
    return {m_x.pixel(point.x), m_y.pixel(point.y)};
}

std::optional<CurvePlot::Handle> CurvePlot::handleAt(Vec2 pointer) const {
    std::optional<Handle> nearest;
    float least = scaled(2 * keyRadius);
    for (const Handle handle : handles()) {
        if (const float distance = distanceBetween(placeOf(handle), pointer); distance < least) {
            least = distance;
            nearest = handle;
        }
    }
    return nearest;
}

float CurvePlot::sampleX(std::size_t index) const {
    return std::lerp(m_x.from, m_x.to, static_cast<float>(index) / (plotSamples - 1));
}

void CurvePlot::draw(bool hasFocus) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(m_area.position, m_area.end(), theme::well, scaled(4));
    if (hasFocus) {
        list.AddRect(m_area.position, m_area.end(), theme::accent, scaled(4));
    }
    const std::vector<Numbers> values = curveValues(m_keys, m_x.least, m_x.greatest, plotSamples);
    isRamp() ? drawRamp(values) : drawGraph(values);
    for (const Handle handle : handles()) {
        drawHandle(handle);
    }
}

void CurvePlot::drawGraph(const std::vector<Numbers>& values) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const float share : {0.25f, 0.5f, 0.75f}) {
        const float x = std::lerp(m_x.from, m_x.to, share);
        list.AddLine({x, m_y.from}, {x, m_y.to}, faded(theme::quiet, 0.12f));
    }
    for (const float level : {0.f, 1.f}) {
        list.AddLine({m_x.from, m_y.pixel(level)}, {m_x.to, m_y.pixel(level)}, faded(theme::quiet, 0.3f));
    }
    const Vec2 label{m_x.to - m_x.from, ImGui::GetFontSize()};
    drawText(brief(m_y.greatest), {{m_x.from, m_area.position.y}, label}, faded(theme::quiet, 0.7f), 1);
    drawText(brief(m_y.least), {{m_x.from + scaled(8), m_y.from - label.y}, label}, faded(theme::quiet, 0.7f));
    const std::size_t lines = m_keys.front().value.count;
    for (std::size_t c = 0; c < lines && !values.empty(); ++c) {
        for (std::size_t index = 0; index < values.size(); ++index) {
            list.PathLineTo({sampleX(index), m_y.pixel(values[index][c])});
        }
        list.PathStroke(lines == 1 ? theme::accent : componentColors.at(c), ImDrawFlags_None, scaled(2));
    }
}

/// Opaque above, and over a chequerboard below.
void CurvePlot::drawRamp(const std::vector<Numbers>& values) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float square = scaled(rampHeight / 4);
    const float middle = m_y.to + 2 * square;
    for (int column = 0; m_x.from + square * static_cast<float>(column) < m_x.to; ++column) {
        const Vec2 corner{m_x.from + square * static_cast<float>(column),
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
    for (const Handle handle : handles()) {
        list.AddLine({placeOf(handle).x, m_y.to + scaled(rampHeight)}, placeOf(handle), theme::quiet);
    }
}

void CurvePlot::drawHandle(Handle handle) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 place = placeOf(handle);
    const Vec2 corner{scaled(keyRadius), scaled(keyRadius)};
    if (handle.kind != Handle::Kind::key) {
        const bool isFirst = handle.kind == Handle::Kind::firstTangent;
        list.AddLine(placeOf({handle.key + (isFirst ? 0 : 1), handle.component}), place, faded(theme::warning, 0.6f));
        list.AddRectFilled(place - corner * 0.6f, place + corner * 0.6f, theme::warning);
        landmark("tangent " + std::to_string(handle.key) + (isFirst ? " out" : " in"), {place - corner, corner * 2});
        return;
    }
    list.AddCircleFilled(place, scaled(keyRadius + 1), handle.key == m_selected ? theme::warning : theme::text);
    list.AddCircleFilled(place, scaled(keyRadius - 1), isRamp() ? packed(m_keys[handle.key].value, true) : theme::well);
    landmark("key " + std::to_string(handle.key), {place - corner, corner * 2});
}

} // namespace mote::editor
