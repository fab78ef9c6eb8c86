#include "panels/timeline.hpp"

#include "panels/transport.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

/// The least of 1, 2, 5, 10 and so on, or their tenths, that is no less than `number`.
double roundStepAbove(double number) {
    const double power = std::pow(10.0, std::floor(std::log10(number)));
    return power * (number <= power ? 1 : number <= 2 * power ? 2 : number <= 5 * power ? 5 : 10);
}

Area around(Vec2 point) {
    return {point - Vec2{1, 1}, {2, 2}};
}

} // namespace

float Timeline::pixelOf(double time) const {
    return m_left + m_width * static_cast<float>(std::clamp(time / m_span, 0.0, 1.0));
}

double Timeline::timeAt(float x) const {
    return m_span * (x - m_left) / m_width;
}

double Timeline::snapped(double time) const {
    const double step = roundStepAbove(m_span * scaled(2) / m_width);
    return std::round(time / step) * step;
}

/// A system that only bursts has a short bar, unless it has a duration, since endless emission means nothing to it.
Area Timeline::barOf(const Track& track, const Area& lane) const {
    const float left = pixelOf(track.start);
    float right = pixelOf(track.end.value_or(m_span));
    if (!track.end && !track.isSteady && track.followedEvent.empty()) {
        right = left + scaled(30);
        for (const Track::Burst& burst : track.bursts) {
            right = std::max(right, pixelOf(burst.time) + scaled(30));
        }
    }
    const float margin = scaled(3);
    return {{left, lane.position.y + margin},
            {std::clamp(right, left + 2, m_left + m_width + 2) - left, lane.size.y - 2 * margin}};
}

void Timeline::showRuler() {
    ImGui::SetCursorScreenPos({m_left - scaled(6), ImGui::GetCursorScreenPos().y});
    ImGui::InvisibleButton("ruler", {m_width + scaled(12), ImGui::GetFrameHeight()});
    const Area area{{m_left, lastItemArea().position.y}, {m_width, ImGui::GetFrameHeight()}};
    landmark("ruler of " + brief(m_span), area);
    if (ImGui::IsItemActive()) {
        m_preview.isPlaying = false;
        const double time = std::round(timeAt(ImGui::GetMousePos().x) / Preview::frame) * Preview::frame;
        if (std::clamp(time, 0.0, m_preview.length()) != m_preview.time()) {
            m_preview.seek(time);
        }
    }
    tooltip("Drag to scrub. Right-click to loop back from there, or to stop doing so.");
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        const double time = std::max(snapped(timeAt(ImGui::GetMousePos().x)), Preview::frame);
        m_preview.loopEnd = m_preview.loopEnd ? std::nullopt : std::optional{time};
        m_preview.loops |= m_preview.loopEnd.has_value();
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(area.position, area.end(), theme::well, scaled(3));
    if (m_preview.loopEnd) {
        list.AddRectFilled({area.position.x, area.end().y - scaled(3)}, {pixelOf(*m_preview.loopEnd), area.end().y},
                           theme::accent);
    }
    if (const std::optional<double> reached = m_preview.replayTime()) {
        list.AddRectFilled(area.position, {pixelOf(*reached), area.end().y}, faded(theme::selected, 0.6f));
    }
    const double step = roundStepAbove(m_span * scaled(48) / m_width);
    for (int tick = 0; tick * step < m_span; ++tick) {
        const float x = std::round(pixelOf(tick * step));
        list.AddRectFilled({x, area.middle().y}, {x + 1, area.end().y}, theme::hovered);
        if (const std::string label = brief(tick * step); x + scaled(4) + widthOf(label) < area.end().x) {
            drawText(label, {{x + scaled(4), area.position.y}, area.size}, theme::quiet);
        }
    }
}

void Timeline::drawTrack(const Track& track, const Area& lane, const std::string& name) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool isSelected = m_bench.document().selection().system == track.place.system;
    const float strength = !track.isEnabled ? 0.2f : isSelected ? 0.85f : 0.5f;
    const Area bar = barOf(track, lane);
    const bool isFollower = !track.followedEvent.empty() && !track.isSteady && track.bursts.empty();
    if (const float death = pixelOf(track.lastDeath.value_or(0)); death > bar.end().x) {
        const Vec2 half{0, bar.size.y / 5};
        list.AddRectFilled(Vec2{bar.end().x, bar.middle().y} - half, Vec2{death, bar.middle().y} + half,
                           faded(theme::accent, 0.45f * strength));
    }
    list.AddRectFilled(bar.position, bar.end(), faded(theme::accent, strength * (isFollower ? 0.3f : 0.75f)),
                       scaled(3));
    landmark("bar " + name, bar);
    if (isFollower) {
        drawText("at each \"" + track.followedEvent + '"',
                 {bar.position + Vec2{scaled(6), 0}, bar.size - Vec2{scaled(6), 0}}, theme::quiet);
    }
    const float period = std::max(bar.size.x, scaled(4));
    const int loops =
        track.loops && track.end ? static_cast<int>(std::ceil((m_left + m_width - bar.end().x) / period)) : 0;
    for (int loop = 0; loop < loops; ++loop) {
        const float x = bar.end().x + period * static_cast<float>(loop);
        list.AddRectFilled({x + 1, bar.position.y}, {std::min(x + bar.size.x, m_left + m_width), bar.end().y},
                           faded(theme::accent, 0.3f * strength), scaled(3));
    }
    list.AddRectFilled({bar.end().x - scaled(3), bar.position.y}, bar.end(),
                       faded(theme::text, track.end ? strength : 0.3f * strength), scaled(2));
    landmark("end " + name, around({bar.end().x - 1, lane.middle().y}));
    for (const auto& [time, effector] : track.bursts) {
        const Vec2 middle{pixelOf(time), lane.middle().y};
        const float radius = scaled(effector ? 6 : 3.5f);
        list.AddQuadFilled(middle - Vec2{0, radius}, middle + Vec2{radius, 0}, middle + Vec2{0, radius},
                           middle - Vec2{radius, 0}, faded(theme::warning, track.isEnabled ? 1 : 0.3f));
        if (effector) {
            landmark("burst " + name, around(middle));
        }
    }
}

Timeline::Hold Timeline::holdAt(const Track& track, const Area& lane) const {
    const float x = ImGui::GetMousePos().x;
    const Area bar = barOf(track, lane);
    for (const auto& [time, effector] : track.bursts) {
        if (effector && std::abs(x - pixelOf(time)) <= scaled(6)) {
            return {Hold::Kind::burst, *effector, time - timeAt(x)};
        }
    }
    if (std::abs(x - bar.end().x) <= std::min(scaled(6), bar.size.x / 2 + 1)) {
        return {Hold::Kind::end};
    }
    const bool isOnBar = x >= bar.position.x && x < std::max(bar.end().x, pixelOf(track.lastDeath.value_or(0)));
    return isOnBar ? Hold{Hold::Kind::bar, 0, track.start - timeAt(x)} : Hold{};
}

void Timeline::followDrag(const Track& track) {
    Document& document = m_bench.document();
    const double time = snapped(timeAt(ImGui::GetMousePos().x) + m_hold.offset);
    if (ImGui::GetIO().MouseDelta.x != 0) {
        if (m_hold.kind == Hold::Kind::bar) {
            moveStart(document.draft(), track, time);
        } else if (m_hold.kind == Hold::Kind::end) {
            moveEnd(document.draft(), track, time);
        } else {
            moveBurst(document.draft(), track, m_hold.effector, time);
        }
        document.touch();
    }
    const Settings& settings = systemAt(document.draft(), track.place).settings;
    showAtPointer(m_hold.kind == Hold::Kind::bar   ? "Delay " + brief(settings.delay) + " s"
                  : m_hold.kind == Hold::Kind::end ? "Duration " + brief(settings.duration.value_or(0)) + " s"
                                                   : "Burst at " + brief(std::max(time, track.start)) + " s");
}

void Timeline::showTrack(const Track& track, float namesWidth) {
    const IdScope id{track.place.pointer()};
    const std::string& name = systemAt(m_bench.document().draft(), track.place).name;
    ImGui::InvisibleButton("track", {std::max(widthBeforeButtons(0), 1.f), std::floor(scaled(20))});
    Area lane = lastItemArea();
    Area label = lane.cutLeft(namesWidth - scaled(8));
    landmark(name, label);
    label.cutLeft(scaled(6) * static_cast<float>(track.place.system.size()));
    drawText(name, label, m_bench.document().selection().system == track.place.system ? theme::text : theme::quiet);
    drawTrack(track, lane, name);

    const Hold hovered = ImGui::IsItemHovered() ? holdAt(track, lane) : Hold{};
    constexpr std::array helps{"", "Drag to change the delay", "Drag to set the duration", "Drag to move the burst"};
    tooltip(helps.at(static_cast<std::size_t>(hovered.kind)));
    if (ImGui::IsItemActivated()) {
        m_hold = hovered;
        m_bench.select(
            {track.place.system, hovered.kind == Hold::Kind::burst ? std::optional{hovered.effector} : std::nullopt});
    } else if (ImGui::IsItemActive() && m_hold.kind != Hold::Kind::nothing &&
               ImGui::IsMouseDragging(ImGuiMouseButton_Left, scaled(3))) {
        followDrag(track);
    }
}

void Timeline::show() {
    showTransport(m_preview);

    const std::vector<Track> tracks = tracksOf(m_bench.document().draft(), m_span);
    const Area whole{ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail()};
    float namesWidth = scaled(50);
    for (const Track& track : tracks) {
        const float indent = scaled(6) * static_cast<float>(track.place.system.size());
        namesWidth =
            std::max(namesWidth, indent + widthOf(systemAt(m_bench.document().draft(), track.place).name) + scaled(14));
    }
    namesWidth = std::min(namesWidth, 0.38f * whole.size.x);
    m_left = whole.position.x + namesWidth;
    m_width = std::max(whole.size.x - namesWidth - ImGui::GetStyle().ScrollbarSize - scaled(4), 1.f);
    if (!ImGui::IsAnyItemActive()) {
        // With room to drag into, and in round steps, so that it does not change with each pass.
        const double wanted =
            m_preview.loopEnd ? 1.3 * *m_preview.loopEnd : (m_preview.isEndless() ? 1 : 1.15) * m_preview.length();
        const double step = roundStepAbove(wanted / 5);
        m_span = std::ceil(wanted / step) * step;
    }
    const auto drawPlayhead = [&] {
        const float x = std::round(pixelOf(m_preview.time()));
        ImGui::GetWindowDrawList()->AddRectFilled({x, whole.position.y}, {x + scaled(1.5f), whole.end().y},
                                                  theme::text);
    };
    showRuler();
    drawPlayhead();

    ImGui::BeginChild("tracks");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
    for (const Track& track : tracks) {
        showTrack(track, namesWidth);
    }
    ImGui::PopStyleVar();
    drawPlayhead();
    ImGui::EndChild();
}

} // namespace mote::editor
