#pragma once

#include <string>
#include <vector>

namespace mote::tool {

/// Runs a command and returns the exit status. The arguments are in UTF-8, without the program's name.
[[nodiscard]] int runCommandLine(std::vector<std::string> arguments);

} // namespace mote::tool
