#pragma once

#include "commands/playback.hpp"
#include "mote/detail/picture.hpp"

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

void list();
/// Returns whether all are valid and, if it is strict, have no warnings.
bool check(const std::vector<std::string>& effects, const ImportOptions& options, bool isStrict);
void convert(const std::string& effect, const ImportOptions& options, const std::string& output);
void schema();
void dump(const Playback& playback, const DumpOptions& options);
void render(const Playback& playback, Picture picture);
void view(const Playback& playback);

} // namespace mote::tool
