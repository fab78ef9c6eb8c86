#include "commands/commands.hpp"
#include "mote/default_library.hpp"
#include "mote/detail/assets.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/origin.hpp"

#include <iomanip>
#include <iostream>

namespace mote::tool {

namespace {

/// Loading leaves these to the renderer.
void warnOfBadTextures(const Definition& system, const std::string& parentPath = {}) {
    for (const Parameter& parameter : system.parameters) {
        detail::forEachTexture(parameter.value, [&](const Texture& texture) {
            try {
                if (texture.namesFile()) {
                    static_cast<void>(library().loadImage(texture));
                }
            } catch (const Error& error) {
                library().warn({.message = std::string{"a texture cannot be loaded: "} + error.what(),
                                .path = parentPath + system.name,
                                .severity = Diagnostic::Severity::warning});
            }
        });
    }
    for (const Definition& child : system.children) {
        warnOfBadTextures(child, parentPath + system.name + '/');
    }
}

} // namespace

void list() {
    for (const auto& [name, entry] : library().presets()) {
        std::cout << std::left << std::setw(11) << name << ' ' << entry.description << '\n';
    }
}

bool check(const std::vector<std::string>& effects, const ImportOptions& options, bool isStrict) {
    bool allValid = true;
    static std::size_t warnings = 0;
    library().warn = [](const Diagnostic& warning) {
        std::cerr << warning.text() << '\n';
        ++warnings;
    };
    for (const std::string& effect : effects) {
        try {
            warnings = 0;
            warnOfBadTextures(openEffect(effect, options).definition());
            std::cout << effect << (warnings == 0 ? ": ok\n" : ": loads, with warnings\n");
            allValid = allValid && (warnings == 0 || !isStrict);
        } catch (const Error& error) {
            std::cerr << error.what() << '\n';
            allValid = false;
        }
    }
    return allValid;
}

void convert(const std::string& effect, const ImportOptions& options, const std::string& output) {
    saveEffect(openEffect(effect, options).definition(), detail::toPath(output));
}

void schema() {
    std::cout << effectFileSchema(library());
}

} // namespace mote::tool
