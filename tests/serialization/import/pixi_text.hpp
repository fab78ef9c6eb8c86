#pragma once

#include <sstream>
#include <string>
#include <utility>

namespace mote::test {

/// `behaviors` is a list of "type": config. By default there is one particle a second, which lives for two.
inline std::string pixiText(std::initializer_list<std::pair<std::string, std::string>> behaviors,
                            const std::string& more = "") {
    std::ostringstream text;
    text << R"({"lifetime": {"min": 2, "max": 2}, )" << more << R"( "behaviors": [{"type": "spawnPoint"})";
    for (const auto& [type, config] : behaviors) {
        text << R"(, {"type": ")" << type << R"(", "config": )" << config << '}';
    }
    return text.str() + "]}";
}

} // namespace mote::test
