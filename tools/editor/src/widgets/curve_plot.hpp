#pragma once

#include "mote/effectors/curve.hpp"
#include "window/geometry.hpp"

#include <optional>

namespace mote::editor {

/// A span of numbers, and where its ends are on the screen.
struct PlotAxis {
    float least = 0;
    float greatest = 1;
    float from = 0;
    float to = 0;

    [[nodiscard]] float pixel(float number) const;
    /// Rounded to the decimal that is about a pixel.
    [[nodiscard]] float number(float place) const;
    void include(float number);
    /// Holds the span still while something is dragged.
    void hold(const char* id, bool isDragging);
};

/// Where the parts of a curve are on the screen, and how they look: a graph, or a ramp if its values are colours.
class CurvePlot {
public:
    /// What can be dragged: one component of a key, or a tangent of the Bezier that starts at the key.
    struct Handle {
        enum class Kind : std::uint8_t { key, firstTangent, secondTangent };

        std::size_t key = 0;
        std::size_t component = 0;
        Kind kind = Kind::key;
    };

    /// For the last widget, which is as high as `heightFor` says. The keys are not empty, and outlive it.
    CurvePlot(const std::vector<Key>& keys, std::size_t selected);
    [[nodiscard]] static float heightFor(const std::vector<Key>& keys, float width);

    [[nodiscard]] bool isRamp() const;
    [[nodiscard]] const PlotAxis& x() const noexcept { return m_x; }
    [[nodiscard]] const PlotAxis& y() const noexcept { return m_y; }
    [[nodiscard]] std::optional<Handle> handleAt(Vec2 pointer) const;
    /// The component along which a Bezier's tangents are shown: the one that changes most.
    [[nodiscard]] std::size_t tangentComponent(std::size_t key) const;
    void draw(bool hasFocus) const;

private:
    [[nodiscard]] std::vector<Handle> handles() const;
    [[nodiscard]] Vec2 placeOf(Handle handle) const;
    [[nodiscard]] Vec2 tangentPoint(Handle handle) const;
    [[nodiscard]] float sampleX(std::size_t index) const;
    void drawGraph(const std::vector<Numbers>& values) const;
    void drawRamp(const std::vector<Numbers>& values) const;
    void drawHandle(Handle handle) const;

    const std::vector<Key>& m_keys;
    std::size_t m_selected;
    Area m_area;
    PlotAxis m_x;
    PlotAxis m_y;
    std::vector<int> m_lanes; ///< Of a ramp's keys. Those that would overlap are in different ones.
};

} // namespace mote::editor
