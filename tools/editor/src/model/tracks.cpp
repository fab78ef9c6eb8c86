#include "model/tracks.hpp"

#include "model/roles.hpp"
#include "model/scope.hpp"
#include "mote/effectors/emitters.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

void addBursts(Track& track, const Burst& burst, std::size_t effector, double horizon) {
    constexpr std::size_t mostBursts = 300;
    const std::size_t enough = track.bursts.size() + mostBursts;
    const double length = track.end ? *track.end - track.start : horizon - track.start;
    for (std::size_t loop = 0; loop < (track.loops ? mostBursts : 1); ++loop) {
        for (std::int64_t cycle = 0; (burst.cycles == 0 || cycle < burst.cycles) && track.bursts.size() < enough;
             ++cycle) {
            const double offset = (burst.time + static_cast<double>(cycle) * burst.interval) / track.speed;
            const double time = track.start + static_cast<double>(loop) * length + offset;
            const bool isFirst = loop == 0 && cycle == 0;
            if (!isFirst && (offset >= length || time > horizon)) {
                break;
            }
            track.bursts.push_back({time, isFirst ? std::optional{effector} : std::nullopt});
        }
    }
}

std::optional<double> lastBirthOf(const Track& track) {
    if (track.isSteady) {
        return track.end;
    }
    std::optional<double> last;
    for (const Track::Burst& burst : track.bursts) {
        last = !track.end || burst.time < *track.end ? std::max(last, std::optional{burst.time}) : last;
    }
    return last;
}

/// Returns whether the system or a descendant emits steadily.
bool addTracks(std::vector<Track>& tracks, const Definition& root, const Place& place, const Track& parent,
               double horizon) {
    const Definition& system = systemAt(root, place);
    const Settings& settings = system.settings;
    Track track{.place = place, .isEnabled = parent.isEnabled && settings.enabled};
    track.speed = parent.speed * (settings.timeScale > 0 ? settings.timeScale : 1);
    track.start = parent.start + (settings.delay - settings.prewarm) / track.speed;
    track.loops = settings.duration ? settings.loop : parent.loops;
    if (settings.duration || parent.end) {
        track.end = track.start + (settings.duration ? *settings.duration / track.speed : *parent.end - parent.start);
    }
    for (std::size_t index = 0; index < system.effectors.size(); ++index) {
        const auto& [effector, enabled, provenance] = system.effectors[index];
        if (!enabled || roleOf(effector) != Role::emitter) {
            continue;
        }
        if (const auto* burst = effector.as<Burst>()) {
            addBursts(track, *burst, index, horizon);
        } else if (const auto* follower = effector.as<SubEmitter>()) {
            track.followedEvent = follower->on.event;
        } else {
            track.isSteady = true;
        }
    }
    if (const std::optional<double> lastBirth = lastBirthOf(track)) {
        track.lastDeath = *lastBirth + longestLifeAt(root, place) / track.speed;
    }
    const std::size_t own = tracks.size();
    tracks.push_back(track);
    for (std::size_t index = 0; index < system.children.size(); ++index) {
        const bool isSteady = addTracks(tracks, root, place.child(index), track, horizon);
        tracks[own].isSteady |= isSteady;
    }
    return tracks[own].isSteady;
}

/// To the millisecond, so that files stay tidy.
float roundedSeconds(double seconds, double least) {
    return static_cast<float>(std::max(least, std::round(seconds * 1000) / 1000));
}

} // namespace

std::vector<Track> tracksOf(const Definition& root, double horizon) {
    std::vector<Track> tracks;
    addTracks(tracks, root, {}, {}, horizon);
    return tracks;
}

void moveStart(Definition& root, const Track& track, double time) {
    float& delay = systemAt(root, track.place).settings.delay;
    delay = roundedSeconds(delay + (time - track.start) * track.speed, 0);
}

void moveEnd(Definition& root, const Track& track, double time) {
    Settings& settings = systemAt(root, track.place).settings;
    settings.loop = track.end ? track.loops : settings.loop;
    settings.duration = roundedSeconds((time - track.start) * track.speed, 0.01);
}

void moveBurst(Definition& root, const Track& track, std::size_t effector, double time) {
    systemAt(root, track.place).effectors.at(effector).effector.as<Burst>()->time =
        roundedSeconds((time - track.start) * track.speed, 0);
}

} // namespace mote::editor
