#pragma once

#include "mote/detail/player.hpp"
#include "mote/import_options.hpp"

#include <optional>
#include <string>

namespace mote::tool {

/// How to get an effect to a moment.
struct Playback {
    std::string effect = "fireworks"; ///< A preset's name or a file.
    ImportOptions import;
    std::optional<double> time; ///< Seconds.
    std::optional<double> fps;  ///< Steps a second; 60 if unset.
    std::uint64_t seed = 1;
    unsigned threads = 1;
};

/// Prints the warnings. A name with no extension and no folder is a preset's.
[[nodiscard]] Effect openEffect(const std::string& nameOrPath, const ImportOptions& options);

/// Plays it as the options say.
[[nodiscard]] Player playerOf(const Effect& effect, const Playback& playback);

} // namespace mote::tool
