#pragma once

#include "mote/import_options.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// The commands of the `mote` program. Each throws `mote::Error` for bad input.
namespace mote::tool {

/// How to get an effect to a moment.
struct Playback {
    std::string effect = "fireworks"; ///< A preset's name or a file.
    ImportOptions import;
    std::optional<double> time; ///< Seconds.
    double fps = 60;
    std::uint64_t seed = 1;
    unsigned threads = 1;
};

struct DumpOptions {
    bool sampled = false;
    std::string save;   ///< A snapshot to write at the time.
    std::string resume; ///< A snapshot to start from.
};

struct Picture {
    std::string path;
    unsigned width = 800;
    unsigned height = 600;
};

void list();
/// Returns whether all are valid.
bool check(const std::vector<std::string>& effects, const ImportOptions& options);
void convert(const std::string& effect, const ImportOptions& options, const std::string& output);
void schema();
void dump(const Playback& playback, const DumpOptions& options);
void render(const Playback& playback, const Picture& picture);
void view(const Playback& playback);

} // namespace mote::tool
