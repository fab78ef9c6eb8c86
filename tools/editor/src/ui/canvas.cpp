#include "ui/canvas.hpp"

#include "model/roles.hpp"
#include "mote/detail/assets.hpp"
#include "ui/gui.hpp"

#include <SFML/System/Clock.hpp>

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

constexpr float leastZoom = 0.01f;
constexpr float greatestZoom = 64;
constexpr float smoothing = 0.1f;

/// Null if it is not there, as may be while the draft is ahead of the last valid version.
const ParticleSystem* runningAt(const ParticleSystem* system, const Place& place) {
    for (const std::size_t index : place.system) {
        system = system != nullptr && index < system->childCount() ? &system->childAt(index) : nullptr;
    }
    return system;
}

bool isNearPointer(ImVec2 place) {
    return std::hypot(place.x - ImGui::GetMousePos().x, place.y - ImGui::GetMousePos().y) <= emitterRadius + 3;
}

std::string milliseconds(float seconds) {
    return brief(std::round(seconds * 1e5) / 100) + " ms";
}

} // namespace

Canvas::Canvas(const Library& library) : m_renderer(library), m_files(library) {
    m_renderer.setWarningHandler([this](const std::string& message) {
        m_warnings.push_back({.message = message, .severity = Diagnostic::Severity::warning});
    });
}

void Canvas::followTextures(const Definition& draft) {
    detail::FileWatch::Fingerprints textures;
    forEachSystem(draft, [&](const Definition& system) {
        for (const Parameter& parameter : system.parameters) {
            detail::forEachTexture(parameter.value, [&](const Texture& texture) {
                if (texture.namesFile()) {
                    textures.emplace(texture.path(), std::nullopt);
                }
            });
            if (const auto* material = parameter.value.as<Material>();
                material != nullptr && !material->shader.empty()) {
                textures.emplace(material->shader.path(), std::nullopt);
            }
        }
    });
    const bool areOthers = std::exchange(m_textures, textures) != textures;
    if (areOthers) {
        m_textureWatch = detail::FileWatch{std::move(textures)};
    }
    m_files.beginRound();
    if (m_textureWatch.poll(m_files) || areOthers) {
        m_renderer.forgetTextures();
        m_warnings.clear();
    }
}

void Canvas::recordUpdate(float seconds) {
    m_updateSeconds = std::lerp(m_updateSeconds, seconds, smoothing);
}

void Canvas::showOptions() {
    if (ImGui::Button("Fit")) {
        fit();
    }
    tooltip("Show the whole effect (F)");
    ImGui::SameLine();
    if (ImGui::Button((brief(std::round(m_viewpoint.zoom * 100)) + "%###zoom").c_str(), {48, 0})) {
        m_viewpoint.zoom = 1;
    }
    tooltip("The zoom. Click for 100%.");
    for (const auto& [label, flag] : {std::pair{"Shapes", &m_showsShapes}, std::pair{"Bounds", &m_showsBounds},
                                      std::pair{"Light", &m_showsLight}, std::pair{"Instanced", &m_isInstanced}}) {
        ImGui::SameLine();
        ImGui::Checkbox(label, flag);
    }
    ImGui::SameLine(0, 16);
    showText("Background");
    const auto backgrounds = {std::pair{"Night", Color::bytes(12, 14, 22)}, std::pair{"Grey", Color::bytes(96, 96, 96)},
                              std::pair{"Sky", Color::bytes(110, 165, 225)}, std::pair{"White", Color{}}};
    for (const auto& [name, color] : backgrounds) {
        ImGui::SameLine(0, 3);
        if (ImGui::ColorButton(name, {color.r, color.g, color.b, 1}, ImGuiColorEditFlags_NoTooltip)) {
            m_background = color;
        }
    }
    ImGui::SameLine();
    ImGui::ColorEdit3("Any", m_background.values.data(), ImGuiColorEditFlags_NoInputs);
}

void Canvas::show(const Area& area, Document& document, Preview& preview) {
    m_viewpoint.area = area;
    const ParticleSystem* root = preview.system();
    if (root != nullptr && std::exchange(m_wantsFit, false)) {
        const sf::View view = preview.survey().view(sf::Vector2u{sf::Vector2f{area.size.x, area.size.y}}, 2);
        m_viewpoint.center = Vec2::from(view.getCenter());
        m_viewpoint.zoom = std::clamp(area.size.x / view.getSize().x, leastZoom, greatestZoom);
        root = preview.system();
    }
    if (root == nullptr) {
        return;
    }
    ImGui::SetCursorScreenPos(area.position);
    ImGui::InvisibleButton("canvas", area.size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);

    const ParticleSystem* selected = runningAt(root, document.selection());
    if (m_showsShapes && selected != nullptr) {
        showOutline(document, *selected);
    }
    if (const auto bounds = m_showsBounds && selected != nullptr ? selected->bounds() : std::nullopt) {
        drawBounds(*bounds, m_viewpoint);
    }
    if (const auto light = m_showsLight ? root->light() : std::nullopt) {
        drawLight(*light, m_viewpoint);
    }
    const bool isChild = selected != nullptr && selected != root;
    const ImVec2 rootPlace = m_viewpoint.toScreen(root->settings().pose.position);
    const ImVec2 childPlace = isChild ? m_viewpoint.toScreen(selected->worldTransform().origin) : rootPlace;
    const Grip hovered = isChild && isNearPointer(childPlace) ? Grip::child
                         : isNearPointer(rootPlace)           ? Grip::root
                                                              : Grip::view;
    drawEmitter(rootPlace, {1, 1, 1, 0.7f}, hovered == Grip::root);
    if (isChild) {
        drawEmitter(childPlace, warningColor, hovered == Grip::child);
    }
    tooltip(hovered == Grip::root    ? "Drag to move the effect, as a game would. Not saved."
            : hovered == Grip::child ? "Drag to change the selected child's position."
                                     : "");
    showFigures(preview);
    followPointer(document, preview, hovered);
}

void Canvas::showOutline(const Document& document, const ParticleSystem& system) {
    const std::pair wanted{*document.effect(), Place{document.selection().system}};
    if (m_outlined != wanted) {
        m_outlined = wanted;
        m_outline = outlineOf(document.draft(), wanted.second);
    }
    const std::optional<std::size_t> effector = document.selection().effector;
    const Definition& draft = systemAt(document.draft(), wanted.second);
    drawOutline(m_outline, system, m_viewpoint, effector && roleOf(draft.effectors[*effector].effector) == Role::start);
}

void Canvas::followPointer(Document& document, Preview& preview, Grip hovered) {
    const ImGuiIO& io = ImGui::GetIO();
    const Vec3 pointer = m_viewpoint.toWorld(io.MousePos);
    const auto keepUnderPointer = [&](Vec3 point) {
        const Vec3 slip = point - m_viewpoint.toWorld(io.MousePos);
        m_viewpoint.center = {m_viewpoint.center.x + slip.x, m_viewpoint.center.y + slip.y};
    };
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        m_viewpoint.zoom = std::clamp(m_viewpoint.zoom * std::pow(1.2f, io.MouseWheel), leastZoom, greatestZoom);
        keepUnderPointer(pointer);
    }
    if (ImGui::IsItemActivated()) {
        m_grip = ImGui::IsMouseDown(ImGuiMouseButton_Left) ? hovered : Grip::view;
        return;
    }
    const ImVec2 dragged = ImGui::GetMouseDragDelta();
    if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && dragged.x == 0 &&
        dragged.y == 0) {
        io.KeyShift ? preview.blast(pointer) : preview.fire(pointer);
    }
    if (!ImGui::IsItemActive() || (io.MouseDelta.x == 0 && io.MouseDelta.y == 0)) {
        return;
    }
    if (m_grip == Grip::view) {
        keepUnderPointer(m_viewpoint.toWorld({io.MousePos.x - io.MouseDelta.x, io.MousePos.y - io.MouseDelta.y}));
    } else if (m_grip == Grip::root) {
        preview.moveEmitter({pointer.x, pointer.y, preview.system()->settings().pose.position.z});
    } else if (const ParticleSystem* parent = runningAt(preview.system(), Place{document.selection().system}.owner())) {
        const Vec3 local = parent->worldTransform().inverse().point(pointer);
        Vec3& position = systemAt(document.draft(), document.selection()).settings.pose.position;
        position = {std::round(local.x), std::round(local.y), position.z};
        document.touch();
    }
}

void Canvas::showFigures(const Preview& preview) const {
    const Counts counts = preview.counts();
    const std::string figures = "particles " + std::to_string(counts.living) + "   dropped " +
                                std::to_string(counts.dropped) + "   draw calls " +
                                std::to_string(m_statistics.drawCalls) + "   update " + milliseconds(m_updateSeconds) +
                                "   draw " + milliseconds(m_drawSeconds);
    const ImVec2 position = m_viewpoint.area.position;
    const auto line = [&](float y, const char* text, const ImVec4& color) {
        const ImVec2 extent = ImGui::CalcTextSize(text);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled({position.x, y}, {position.x + extent.x + 12, y + extent.y + 6}, IM_COL32(12, 14, 22, 235));
        list.AddText({position.x + 6, y + 3}, ImGui::GetColorU32(color), text);
    };
    const ImVec4& quiet = ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled);
    line(position.y, figures.c_str(), counts.dropped > 0 ? warningColor : quiet);
    line(position.y + ImGui::GetWindowHeight() - ImGui::GetFontSize() - 6,
         "Click: fire. Shift-click: blast. Drag: pan, or move the ring. Wheel: zoom.", quiet);
}

void Canvas::draw(sf::RenderWindow& window, const Document& document, const Preview& preview) {
    window.clear(m_background.as<Color>().to<sf::Color>());
    const auto [position, size] = m_viewpoint.area;
    setViewport(window, {m_viewpoint.center.to<sf::Vector2f>(), sf::Vector2f{size.x, size.y} / m_viewpoint.zoom},
                {position.x, position.y}, {size.x, size.y});
    const sf::Clock clock;
    m_renderer.setInstanced(m_isInstanced);
    m_renderer.resetStatistics();
    const auto drawTree = [&](const ParticleSystem* root) {
        if (const ParticleSystem* shown = runningAt(root, document.solo().value_or(Place{}))) {
            m_renderer.draw(window, *shown);
        }
    };
    drawTree(preview.system());
    for (const ParticleSystem* shot : preview.shots()) {
        drawTree(shot);
    }
    m_statistics = m_renderer.statistics();
    m_drawSeconds = std::lerp(m_drawSeconds, clock.getElapsedTime().asSeconds(), smoothing);
}

} // namespace mote::editor
