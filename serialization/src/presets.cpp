#include "mote/effect_file.hpp"

#include <array>

namespace mote {
namespace {

struct PresetFile {
    std::string_view name;
    std::string_view text;
};

constexpr std::array presetFiles{
#include "preset_files.inc"
};

} // namespace

void addBuiltInPresets(Library& library) {
    for (const PresetFile& file : presetFiles) {
        // The first line is a comment that describes the preset.
        const std::string_view description =
            file.text.substr(0, file.text.find('\n')).substr(std::string_view{"// "}.size());
        library.addPreset(std::string{file.name}, {std::string{description},
                                                   [&file](const Library& types) {
                                                       return types.withBuiltInNames().loadFromMemory(
                                                           file.text, std::string{file.name} + ".mote");
                                                   },
                                                   true});
    }
}

} // namespace mote
