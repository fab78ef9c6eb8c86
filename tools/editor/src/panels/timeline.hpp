#pragma once

#include "model/preview.hpp"
#include "model/tracks.hpp"
#include "widgets/workbench.hpp"
#include "window/geometry.hpp"

namespace mote::editor {

/// A ruler to scrub on, and a track for each system, whose delay, duration and bursts can be dragged.
/// A thin line after the bar lasts as long as its particles.
class Timeline {
public:
    Timeline(Workbench& bench, Preview& preview) : m_bench(bench), m_preview(preview) {}

    void show();

private:
    /// What the pointer is over, or has hold of.
    struct Hold {
        enum class Kind : std::uint8_t { nothing, bar, end, burst };

        Kind kind = Kind::nothing;
        std::size_t effector = 0; ///< Of a burst.
        double offset = 0;        ///< Seconds from the pointer to it.
    };

    [[nodiscard]] float pixelOf(double time) const;
    [[nodiscard]] double timeAt(float x) const;
    /// To a round number of seconds that is a few pixels.
    [[nodiscard]] double snapped(double time) const;
    [[nodiscard]] Area barOf(const Track& track, const Area& lane) const;

    void showRuler();
    void showTrack(const Track& track, float namesWidth);
    void drawTrack(const Track& track, const Area& lane, const std::string& name) const;
    [[nodiscard]] Hold holdAt(const Track& track, const Area& lane) const;
    void followDrag(const Track& track);

    Workbench& m_bench;
    Preview& m_preview;
    float m_left = 0; ///< On the screen, of time 0.
    float m_width = 1;
    double m_span = 1; ///< Seconds. It stands still during a drag.
    Hold m_hold;
};

} // namespace mote::editor
