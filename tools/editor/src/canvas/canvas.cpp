#include "canvas/canvas.hpp"

#include "model/cost_meter.hpp"
#include "model/roles.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

/// The four corners, and one on the top edge that moves the whole.
std::vector<Grip> gripsOf(ExportSettings& crop) {
    const auto snapped = [](Vec2 point) { return Vec2{std::round(point.x), std::round(point.y)}; };
    std::vector<Grip> grips;
    for (const auto& [name, share] : {std::pair{"Crop top left", Vec2{0, 0}},
                                      {"Crop top right", Vec2{1, 0}},
                                      {"Crop bottom left", Vec2{0, 1}},
                                      {"Crop bottom right", Vec2{1, 1}}}) {
        const Vec2 own = crop.corner + Vec2{crop.extent.x * share.x, crop.extent.y * share.y};
        const Vec2 opposite = crop.corner * 2 + crop.extent - own;
        const auto moveTo = [&crop, opposite, side = share, snapped](Vec2 to) {
            const Vec2 way = snapped(to) - opposite;
            crop.extent = {std::max(1.f, side.x > 0 ? way.x : -way.x), std::max(1.f, side.y > 0 ? way.y : -way.y)};
            crop.corner = opposite - Vec2{crop.extent.x * (1 - side.x), crop.extent.y * (1 - side.y)};
        };
        grips.push_back({name, own, moveTo, std::nullopt, true});
    }
    const Vec2 toTop{crop.extent.x / 2, 0};
    grips.push_back({"Move the crop", crop.corner + toTop,
                     [&crop, toTop, snapped](Vec2 to) { crop.corner = snapped(to - toTop); }, std::nullopt, true});
    return grips;
}

Transform frameOf(const Grip& grip, const ParticleSystem* system) {
    return grip.isInWorld || system == nullptr ? Transform{} : system->worldTransform();
}

} // namespace

void Canvas::reset() {
    fit();
    m_drawsAll = false;
}

void Canvas::setZoom(float zoom) {
    m_viewpoint.zoom = std::clamp(m_showsPixels ? std::max(1.f, std::round(zoom)) : zoom, 0.01f, 64.f);
}

void Canvas::fitNow() {
    const Vec2 size = m_viewpoint.area.size;
    const sf::View view = m_preview.survey().view(sf::Vector2u{sf::Vector2f{size}}, m_showsPixels ? 16 : scaled(2));
    m_viewpoint.center = view.getCenter();
    const float zoom = size.x / view.getSize().x;
    setZoom(m_showsPixels ? std::floor(zoom) : zoom);
}

void Canvas::show(const Area& area, ExportSettings* crop) {
    m_viewpoint.area = area;
    if (m_preview.system() != nullptr && std::exchange(m_wantsFit, false)) {
        fitNow();
    }
    const ParticleSystem* root = m_preview.system();
    if (root == nullptr) {
        return;
    }
    ImGui::SetCursorScreenPos(area.position);
    ImGui::InvisibleButton("canvas", area.size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    landmark("canvas");

    Document& document = m_bench.document();
    const ParticleSystem* selected = runningAt(root, document.selection());
    std::vector<Grip> grips;
    if (!std::exchange(m_wasCropping, crop != nullptr) && crop != nullptr) {
        constexpr float margin = 0.85f;
        m_viewpoint.center = crop->corner + crop->extent * 0.5f;
        setZoom(
            std::min({m_viewpoint.zoom, margin * area.size.x / crop->extent.x, margin * area.size.y / crop->extent.y}));
    }
    if (crop != nullptr) {
        drawCrop(crop->corner, crop->extent, m_viewpoint);
        grips = gripsOf(*crop);
    } else {
        showGuides(*root, selected);
        grips = m_showsGrips && selected != nullptr ? gripsAt(document.draft(), document.selection()) : grips;
    }
    const Hold hovered = showHolds(grips, selected, crop == nullptr);
    showFigures();
    followWheel();
    if (ImGui::IsItemActivated()) {
        m_hold = ImGui::IsMouseDown(ImGuiMouseButton_Left) ? hovered : Hold{};
        m_hasDragged = false;
    } else if (ImGui::IsItemActive()) {
        followDrag(grips, selected, crop != nullptr);
    } else if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !m_hasDragged &&
               m_hold.kind != Hold::Kind::grip) {
        const Vec2 pointer = m_viewpoint.toWorld(ImGui::GetMousePos());
        ImGui::GetIO().KeyShift ? m_preview.blast(pointer) : m_preview.fire(pointer);
    }
}

void Canvas::showGuides(const ParticleSystem& root, const ParticleSystem* selected) {
    const Document& document = m_bench.document();
    if (m_showsPixels) {
        drawPixelGrid(m_viewpoint);
    }
    if (m_showsShapes && selected != nullptr) {
        const std::pair wanted{*document.effect(), Place{document.selection().system}};
        if (m_outlined != wanted) {
            m_outlined = wanted;
            m_outline = outlineOf(document.draft(), wanted.second);
        }
        const std::optional<std::size_t> effector = document.selection().effector;
        const Definition& draft = systemAt(document.draft(), wanted.second);
        drawOutline(m_outline, *selected, m_viewpoint,
                    effector && roleOf(draft.effectors[*effector].effector) == Role::start);
    }
    if (const auto bounds = m_showsBounds && selected != nullptr ? selected->bounds() : std::nullopt) {
        drawBounds(*bounds, m_viewpoint);
    }
    if (const auto light = m_showsLight ? root.light() : std::nullopt) {
        drawLight(*light, m_viewpoint);
    }
}

Canvas::Hold Canvas::showHolds(const std::vector<Grip>& grips, const ParticleSystem* selected, bool hasRings) const {
    struct Candidate {
        Hold hold;
        Vec2 place;
        std::string name;
    };
    // Of two in one place the earlier wins: the rings, unless an effector is selected, whose grips are then wanted.
    std::vector<Candidate> candidates;
    candidates.reserve(grips.size() + 2);
    for (std::size_t index = 0; index < grips.size(); ++index) {
        candidates.push_back({{Hold::Kind::grip, index},
                              m_viewpoint.toScreen(frameOf(grips[index], selected).point(grips[index].position)),
                              grips[index].name});
    }
    const auto addRing = [&](Hold::Kind kind, const ParticleSystem& system, const char* name) {
        const auto where =
            m_bench.document().selection().effector ? candidates.end() : candidates.end() - std::ssize(grips);
        candidates.insert(where, {{kind}, m_viewpoint.toScreen(system.worldTransform().origin), name});
    };
    if (hasRings && selected != nullptr && selected != m_preview.system()) {
        addRing(Hold::Kind::child, *selected, "The selected child's position");
    }
    if (hasRings) {
        addRing(Hold::Kind::root, *m_preview.system(), "Move the effect, as a game would. Not saved");
    }

    const Vec2 pointer = ImGui::GetMousePos();
    const Candidate* hovered = nullptr;
    float least = ImGui::IsItemHovered() ? scaled(gripReach) : 0;
    for (const Candidate& candidate : candidates) {
        if (const float distance = distanceBetween(candidate.place, pointer); distance < least - 0.01f) {
            least = distance;
            hovered = &candidate;
        }
    }
    for (const Candidate& candidate : candidates) {
        if (candidate.hold.kind == Hold::Kind::grip) {
            const Grip& grip = grips[candidate.hold.grip];
            drawGrip(candidate.place,
                     grip.anchor ? std::optional{m_viewpoint.toScreen(frameOf(grip, selected).point(*grip.anchor))}
                                 : std::nullopt,
                     &candidate == hovered);
        } else {
            drawEmitter(candidate.place,
                        candidate.hold.kind == Hold::Kind::root ? faded(theme::text, 0.7f) : theme::warning,
                        &candidate == hovered);
        }
        landmark(candidate.name, {candidate.place - Vec2{1, 1}, {2, 2}});
    }
    if (hovered == nullptr) {
        return {};
    }
    tooltip(hovered->name);
    return {hovered->hold.kind, hovered->hold.grip, hovered->place - pointer};
}

void Canvas::followWheel() {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const Vec2 pointed = m_viewpoint.toWorld(io.MousePos);
        const float zoom = m_viewpoint.zoom * std::pow(1.2f, io.MouseWheel);
        setZoom(!m_showsPixels ? zoom : io.MouseWheel > 0 ? std::ceil(zoom) : std::floor(zoom));
        m_viewpoint.center = m_viewpoint.center + pointed - m_viewpoint.toWorld(io.MousePos);
    }
}

void Canvas::followDrag(const std::vector<Grip>& grips, const ParticleSystem* selected, bool isCropping) {
    const ImGuiIO& io = ImGui::GetIO();
    m_hasDragged |=
        !ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::IsMouseDragging(ImGuiMouseButton_Left, scaled(3));
    if (!m_hasDragged || Vec2{io.MouseDelta} == Vec2{}) {
        return;
    }
    Document& document = m_bench.document();
    const Vec3 held = m_viewpoint.toWorld(m_hold.offset + io.MousePos);
    if (m_hold.kind == Hold::Kind::view) {
        m_viewpoint.center = m_viewpoint.center - Vec2{io.MouseDelta} * (1 / m_viewpoint.zoom);
    } else if (m_hold.kind == Hold::Kind::root) {
        m_preview.moveEmitter({held.x, held.y, m_preview.system()->settings().pose.position.z});
    } else if (m_hold.kind == Hold::Kind::grip && m_hold.grip < grips.size()) {
        grips[m_hold.grip].moveTo(frameOf(grips[m_hold.grip], selected).inverse().point(held).xy());
        isCropping ? void() : document.touch();
    } else if (m_hold.kind == Hold::Kind::child && selected != nullptr) {
        const ParticleSystem& parent = *runningAt(m_preview.system(), Place{document.selection().system}.owner());
        const Vec3 local = parent.worldTransform().inverse().point(held);
        Vec3& position = systemAt(document.draft(), document.selection()).settings.pose.position;
        position = {std::round(local.x), std::round(local.y), position.z};
        document.touch();
    }
}

void Canvas::showFigures() const {
    const auto badge = [](const std::string& text, Vec2 corner, ImU32 color) {
        const Area area{corner, {buttonWidth(text), ImGui::GetFrameHeight()}};
        ImGui::GetWindowDrawList()->AddRectFilled(area.position, area.end(), faded(theme::gap, 0.94f), scaled(4));
        drawText(text, area, color, 0.5f);
        landmark(text, area);
    };
    const Counts counts = m_preview.counts();
    const Vec2 margin{scaled(6), scaled(6)};
    const std::size_t calls = m_scene.drawCalls();
    badge(briefCount(counts.living) + " particles, " +
              (counts.dropped > 0 ? briefCount(counts.dropped) + " dropped, " : "") + std::to_string(calls) +
              (calls == 1 ? " draw call" : " draw calls"),
          m_viewpoint.area.position + margin, counts.dropped > 0 ? theme::warning : theme::quiet);
    const std::string hint = "Click: fire.  Shift-click: blast.  Drag: pan.  Wheel: zoom.";
    if (buttonWidth(hint) < m_viewpoint.area.size.x - 2 * margin.x && ImGui::IsItemHovered()) {
        badge(hint,
              m_viewpoint.area.position + Vec2{margin.x, ImGui::GetWindowHeight() - ImGui::GetFrameHeight() - margin.y},
              theme::quiet);
    }
}

void Canvas::draw(sf::RenderTarget& window, const ExportSettings* crop) {
    std::vector<const ParticleSystem*> systems = m_preview.shots();
    systems.insert(systems.begin(), m_preview.system());
    for (const ParticleSystem*& system : systems) {
        system = runningAt(system, m_bench.document().solo().value_or(Place{}));
    }
    std::erase(systems, nullptr);
    const Preferences& preferences = m_bench.files.preferences();
    const bool hasOwnBackground = crop != nullptr && !(crop->isClear && crop->canBeClear());
    m_scene.draw(window, m_viewpoint,
                 {hasOwnBackground ? crop->background : preferences.background,
                  crop == nullptr ? m_bench.pictures.of({preferences.backdrop}) : nullptr, m_showsPixels, m_isInstanced,
                  m_drawsAll},
                 systems);
}

} // namespace mote::editor
