#pragma once

#include "playback/playback.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// The commands of the `mote` program. Each throws `mote::Error` for bad input.
namespace mote::tool {

struct DumpOptions {
    bool sampled = false;
    std::optional<float> quality; ///< If unset, 1, or that of the snapshot.
    std::string save;             ///< A snapshot to write at the time.
    std::string resume;           ///< A snapshot to start from.
};

/// What is unset is chosen to suit the effect and the kind of file.
struct Picture {
    enum class Kind : std::uint8_t { still, gif, webp, sheet };
    struct Size {
        unsigned width = 0;
        unsigned height = 0;
    };

    static constexpr unsigned mostFrames = 10'000;
    static constexpr float longestDuration = 600; ///< Seconds.

    std::string path;
    Kind kind = Kind::still;
    std::optional<Size> size;       ///< Of one frame.
    std::optional<double> duration; ///< Seconds.
    std::optional<unsigned> frames;
    std::optional<unsigned> columns;
    unsigned quality = 85;
    bool isPremultiplied = false;
    std::optional<Color> background; ///< By default black, or clear in a sheet.
    std::optional<float> scale;      ///< The picture's pixels for each of the effect's.
    bool loops = false;
};

void list();
/// Returns whether all are valid and, if it is strict, have no warnings.
bool check(const std::vector<std::string>& effects, const ImportOptions& options, bool isStrict);
void convert(const std::string& effect, const ImportOptions& options, const std::string& output);
void schema();
void dump(const Playback& playback, const DumpOptions& options);
void render(const Playback& playback, const Picture& picture);
void view(const Playback& playback);

} // namespace mote::tool
