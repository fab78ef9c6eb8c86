#pragma once

#include "model/place.hpp"

namespace mote::editor {

/// When one system emits. Times are the root's seconds, as the timeline shows them.
struct Track {
    struct Burst {
        double time;
        std::optional<std::size_t> effector; ///< Set for the first of an effector's cycles, which places the others.
    };

    Place place{};
    double start = 0;
    std::optional<double> end{}; ///< Of the first loop. Unset if emission is endless.
    bool loops = false;
    bool isSteady =
        false; ///< Something other than bursts and the parent's events makes its particles, or its children's.
    bool isEnabled = true;
    std::string followedEvent{};
    std::vector<Burst> bursts{};
    std::optional<double> lastDeath{}; ///< Of the particles that its bursts and its first loop make, if they end.
    double speed = 1;                  ///< Its own seconds in one of the root's.
};

/// Parents first. Bursts are listed up to `horizon`, and to a few hundred for each effector.
[[nodiscard]] std::vector<Track> tracksOf(const Definition& root, double horizon);

// Each changes the draft so that the track, or the first of its bursts, gets as near to `time` as it can.
void moveStart(Definition& root, const Track& track, double time);
/// A system that took its duration from its parent gets one of its own.
void moveEnd(Definition& root, const Track& track, double time);
void moveBurst(Definition& root, const Track& track, std::size_t effector, double time);

} // namespace mote::editor
