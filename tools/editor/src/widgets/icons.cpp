#include "widgets/icons.hpp"

#include "window/theme.hpp"

#include <initializer_list>

namespace mote::editor {
namespace {

/// Its coordinates are pixels from the icon's middle, at a scale of 1.
struct Pen {
    Vec2 center;
    ImU32 color;
    ImDrawList& list = *ImGui::GetWindowDrawList();

    void trace(std::initializer_list<Vec2> points) const {
        for (const Vec2 point : points) {
            list.PathLineTo(center + point * scaled(1));
        }
    }
    void line(std::initializer_list<Vec2> points) const {
        trace(points);
        list.PathStroke(color, ImDrawFlags_None, scaled(1.4f));
    }
    /// Clockwise.
    void fill(std::initializer_list<Vec2> points) const {
        trace(points);
        list.PathFillConvex(color);
    }
    void bar(float x, float width) const { fill({{x, -5}, {x + width, -5}, {x + width, 5}, {x, 5}}); }
    void dot(Vec2 place, float radius) const {
        list.AddCircleFilled(center + place * scaled(1), scaled(radius), color, 12);
    }
    void arc(float radius, float from, float to) const {
        list.PathArcTo(center, scaled(radius), from, to, 20);
        list.PathStroke(color, ImDrawFlags_None, scaled(1.4f));
    }
};

} // namespace

void drawIcon(Icon icon, Vec2 center, ImU32 color) {
    const Pen pen{center, color};
    switch (icon) {
    case Icon::play:
        return pen.fill({{-4, -6}, {6, 0}, {-4, 6}});
    case Icon::pause:
        pen.bar(-4, 3);
        return pen.bar(1, 3);
    case Icon::toStart:
        pen.bar(-5, 2);
        return pen.fill({{-3, 0}, {5, -5}, {5, 5}});
    case Icon::stepBack:
        return pen.line({{2, -4}, {-2, 0}, {2, 4}});
    case Icon::stepOn:
    case Icon::folded:
        return pen.line({{-2, -4}, {2, 0}, {-2, 4}});
    case Icon::unfolded:
        return pen.line({{-4, -2}, {0, 2}, {4, -2}});
    case Icon::loop:
        pen.arc(5, 0.4f, 5.4f);
        return pen.fill({{6, -6}, {6, -1}, {1, -1}});
    case Icon::plus:
        pen.line({{-5, 0}, {5, 0}});
        return pen.line({{0, -5}, {0, 5}});
    case Icon::cross:
        pen.line({{-3.5f, -3.5f}, {3.5f, 3.5f}});
        return pen.line({{-3.5f, 3.5f}, {3.5f, -3.5f}});
    case Icon::more:
        pen.dot({-4.5f, 0}, 1.3f);
        pen.dot({0, 0}, 1.3f);
        return pen.dot({4.5f, 0}, 1.3f);
    case Icon::wave:
        return pen.line({{-6, 2}, {-4.5f, -1.5f}, {-2.5f, -2.5f}, {0, 0}, {2.5f, 2.5f}, {4.5f, 1.5f}, {6, -2}});
    case Icon::shutEye:
        pen.line({{-5, 5}, {5, -5}});
        [[fallthrough]];
    case Icon::eye:
        pen.line({{-6.5f, 0}, {-3.5f, -3}, {0, -4}, {3.5f, -3}, {6.5f, 0}, {3.5f, 3}, {0, 4}, {-3.5f, 3}, {-6.5f, 0}});
        return pen.dot({0, 0}, 1.8f);
    case Icon::solo:
        pen.arc(5, 0, 6.3f);
        return pen.dot({0, 0}, 2.2f);
    case Icon::up:
        pen.line({{-4, -1}, {0, -5}, {4, -1}});
        return pen.line({{0, -5}, {0, 5}});
    case Icon::folder:
        pen.fill({{-6, -5}, {-1, -5}, {1, -3}, {-6, -3}});
        return pen.fill({{-6, -3}, {6, -3}, {6, 5}, {-6, 5}});
    case Icon::grip:
        for (const float y : {-4.f, 0.f, 4.f}) {
            pen.dot({-2, y}, 1.2f);
            pen.dot({2, y}, 1.2f);
        }
    }
}

} // namespace mote::editor
