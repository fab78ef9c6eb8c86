#include "widgets/curve_editor.hpp"

#include "model/curves.hpp"
#include "model/probes.hpp"
#include "widgets/curve_plot.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

class CurveEditor {
public:
    CurveEditor(std::vector<Key>& keys, std::size_t& selected, Workbench& bench)
        : m_keys(keys), m_selected(selected), m_bench(bench) {}

    bool edit() {
        const float width = std::max(widthBeforeButtons(0), scaled(40));
        const ImGuiID id = ImGui::GetID("plot");
        ImGui::InvisibleButton("plot", {width, CurvePlot::heightFor(m_keys, width)},
                               ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
        landmark("curve");
        if (ImGui::IsItemActive()) {
            m_bench.focus.give(id);
        }
        followPointer(CurvePlot{m_keys, m_selected});
        CurvePlot{m_keys, m_selected}.draw(m_bench.focus.isOn(id));
        tooltip("Drag a key, or the tangent of a Bezier between two different values. Double-click to add a key, and "
                "right-click for more.");
        contextMenu([this] { showMenu(); });
        showTools();

        if (m_bench.focus.wasSentTo(id, EditCommand::remove)) {
            removeKey();
        } else if (m_bench.focus.wasSentTo(id, EditCommand::copy) || m_bench.focus.wasSentTo(id, EditCommand::cut)) {
            copy();
        }
        return m_isChanged;
    }

private:
    using Handle = CurvePlot::Handle;

    void copy() {
        m_bench.later([&bench = m_bench, keys = m_keys] { bench.copy({keys}); });
    }

    void removeKey() {
        if (m_keys.size() > 1) {
            m_keys.erase(m_keys.begin() + static_cast<std::ptrdiff_t>(m_selected));
            m_selected = std::min(m_selected, m_keys.size() - 1);
            m_isChanged = true;
        }
    }

    void showMenu() {
        for (const auto& [label, ease] :
             {std::pair{"Straight", Ease::linear}, {"Bezier", Ease::bezier}, {"Step", Ease::step}}) {
            // The last key has no stretch of its own, so it stands for the one that leads to it.
            Key& key = m_keys[m_selected > 0 && m_selected + 1 == m_keys.size() ? m_selected - 1 : m_selected];
            if (menuItem(label, nullptr, key.ease == ease)) {
                key.ease = ease;
                m_isChanged = true;
            }
        }
        if (menuItem("All steps")) {
            std::ranges::for_each(m_keys, [](Key& key) { key.ease = Ease::step; });
            m_isChanged = true;
        }
        if (menuItem("Delete the key", "Delete", false, m_keys.size() > 1)) {
            removeKey();
        }
        ImGui::Separator();
        if (menuItem("Copy the curve", "Ctrl+C")) {
            copy();
        }
        if (menuItem("Paste", "Ctrl+V")) {
            m_bench.restructure([&bench = m_bench](Definition& root, const Place& place) {
                return unload(root, place, Drop::into, bench.paste(), bench.library);
            });
        }
    }

    void showTools() {
        const std::size_t components = m_keys.front().value.count;
        const bool isRamp = components == componentCount<Color>;
        popup("shapes", button(isRamp ? "Ramps" : "Shapes", "Start from a usual one"), [&] {
            for (auto& [name, curve] : isRamp ? usualRamps() : usualSlopes()) {
                if (menuItem(name)) {
                    for (Key& key : curve.keys) {
                        key.at = std::round(key.at * 100) / 100;
                        std::fill_n(key.value.values.begin() + 1, components - key.value.count, key.value[0]);
                        key.value.count = components;
                    }
                    m_keys = curve.keys;
                    m_selected = 0;
                    m_isChanged = true;
                }
            }
        });
        ImGui::SameLine();
        if (button("Reverse", "Mirror it in time")) {
            m_keys = mirrored(m_keys);
            m_isChanged = true;
        }
        ImGui::SameLine();
        iconButton(Icon::grip, "Drag the curve. Drop it on another effector in the tree.");
        if (m_bench.beginsDrag()) {
            m_bench.drag = {"Curve", Cargo{m_keys}};
        }
    }

    void followPointer(const CurvePlot& plot) {
        const Vec2 pointer = ImGui::GetMousePos();
        const std::optional<Handle> hovered = ImGui::IsItemHovered() ? plot.handleAt(pointer) : std::nullopt;
        // The component that is held, or -1; and the kind of handle.
        ImGuiStorage& storage = *ImGui::GetStateStorage();
        const ImGuiID component = ImGui::GetID("held");
        const ImGuiID kind = ImGui::GetID("kind");
        if (ImGui::IsItemActivated()) {
            m_selected = hovered ? hovered->key : m_selected;
            storage.SetInt(component, hovered ? static_cast<int>(hovered->component) : -1);
            storage.SetInt(kind, static_cast<int>(hovered.value_or(Handle{}).kind));
        }
        if (!hovered && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            addKey(plot, pointer);
            storage.SetInt(component, 0);
        } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2) &&
                   storage.GetInt(component, -1) >= 0) {
            const Handle held{m_selected, static_cast<std::size_t>(storage.GetInt(component)),
                              static_cast<Handle::Kind>(storage.GetInt(kind))};
            held.kind == Handle::Kind::key ? dragKey(plot, held, pointer) : dragTangent(plot, held, pointer);
        }
    }

    /// On the curve, or at the pointer if there is one line.
    void addKey(const CurvePlot& plot, Vec2 pointer) {
        const float at = std::clamp(plot.x().number(pointer.x), plot.x().least, plot.x().greatest);
        const auto next = std::ranges::find_if(m_keys, [&](const Key& key) { return key.at > at; });
        Key key = next == m_keys.begin() ? *next : *std::prev(next);
        key.at = at;
        if (const std::vector<Numbers> values = curveValues(m_keys, at, at + 1, 2); !values.empty()) {
            const float steps = plot.isRamp() ? 255 : 1000;
            std::ranges::transform(values.front().values, key.value.values.begin(),
                                   [&](float number) { return std::round(number * steps) / steps; });
        }
        if (key.value.count == 1) {
            key.value = plot.y().number(pointer.y);
        }
        m_selected = static_cast<std::size_t>(next - m_keys.begin());
        m_keys.insert(next, key);
        m_isChanged = true;
    }

    /// A key that passes its neighbour changes places with it.
    void dragKey(const CurvePlot& plot, Handle held, Vec2 pointer) {
        Key& key = m_keys[held.key];
        const Key before = key;
        key.at = std::clamp(plot.x().number(pointer.x), plot.x().least, plot.x().greatest);
        if (!plot.isRamp()) {
            // It rests at 0 for a while, since most curves end there.
            const float below = pointer.y - plot.y().pixel(0);
            key.value.values[held.component] = below > -2 && below < scaled(24) ? 0 : plot.y().number(pointer.y);
        }
        m_isChanged |= key.at != before.at || key.value != before.value;
        for (; m_selected > 0 && m_keys[m_selected].at < m_keys[m_selected - 1].at; --m_selected) {
            std::swap(m_keys[m_selected], m_keys[m_selected - 1]);
        }
        for (; m_selected + 1 < m_keys.size() && m_keys[m_selected].at > m_keys[m_selected + 1].at; ++m_selected) {
            std::swap(m_keys[m_selected], m_keys[m_selected + 1]);
        }
    }

    void dragTangent(const CurvePlot& plot, Handle held, Vec2 pointer) {
        Key& from = m_keys[held.key];
        const Key& to = m_keys[held.key + 1];
        Vec2& tangent = held.kind == Handle::Kind::firstTangent ? from.handle1 : from.handle2;
        const auto shareOf = [](float number, float first, float last, float otherwise) {
            return first != last ? std::round((number - first) / (last - first) * 100) / 100 + 0.f : otherwise;
        };
        const Vec2 moved{std::clamp(shareOf(plot.x().number(pointer.x), from.at, to.at, tangent.x), 0.f, 1.f),
                         std::clamp(shareOf(plot.y().number(pointer.y), from.value[held.component],
                                            to.value[held.component], tangent.y),
                                    -100.f, 100.f)};
        m_isChanged |= std::exchange(tangent, moved) != moved;
    }

    std::vector<Key>& m_keys;
    std::size_t& m_selected;
    Workbench& m_bench;
    bool m_isChanged = false;
};

} // namespace

bool editCurve(std::vector<Key>& keys, std::size_t& selected, Workbench& bench) {
    return CurveEditor{keys, selected, bench}.edit();
}

} // namespace mote::editor
