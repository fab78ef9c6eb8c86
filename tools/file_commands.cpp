#include "mote/default_library.hpp"
#include "mote/detail/files.hpp"
#include "playback.hpp"

#include <iomanip>
#include <iostream>

namespace mote::tool {

void list() {
    for (const auto& [name, entry] : library().presets()) {
        std::cout << std::left << std::setw(11) << name << ' ' << entry.description << '\n';
    }
}

bool check(const std::vector<std::string>& effects) {
    bool allValid = true;
    for (const std::string& effect : effects) {
        try {
            static_cast<void>(openEffect(effect));
            std::cout << effect << ": ok\n";
        } catch (const Error& error) {
            std::cerr << error.what() << '\n';
            allValid = false;
        }
    }
    return allValid;
}

void convert(const std::string& effect, const std::string& output) {
    saveEffect(ParticleSystem{openEffect(effect)}, detail::toPath(output));
}

} // namespace mote::tool
