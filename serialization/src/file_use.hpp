#pragma once

#include "mote/definition.hpp"
#include "mote/fields.hpp"
#include "mote/import_options.hpp"

#include <map>
#include <string>
#include <vector>

/// How an effect file builds on another.
namespace mote::detail {

/// Its paths are from the file that holds it.
struct FileUse {
    std::string file{};
    ImportOptions options{};

    void describe(Fields& f) {
        f("file", file, {.help = "An effect in any format, which the other keys then change.", .required = true});
        f("yAxis", options.yAxis, {.help = "Where an imported file's y points."});
        f("texture", options.texture, {.help = "The image for an imported file that names none."});
        f("textures", options.textures, {.help = "A folder or a JSON atlas with an imported file's images."});
    }
};

/// What changes call a system's effectors: "Animate", "Motion", "Animate 2".
[[nodiscard]] inline std::vector<std::string> effectorKeys(const Definition& system) {
    std::map<std::string_view, int> counts;
    std::vector<std::string> keys;
    for (const Definition::Entry& entry : system.effectors) {
        const std::string_view type = entry.effector.name();
        const int count = ++counts[type];
        keys.push_back(std::string{type} + (count > 1 ? ' ' + std::to_string(count) : ""));
    }
    return keys;
}

} // namespace mote::detail
