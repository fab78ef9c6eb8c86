#include "mote/detail/stand_ins.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/effectors/collide.hpp"

namespace mote::tool {
namespace {

void provideLevelsOf(const ParticleSystem& system, ParticleSystem& root, Diagnostics& warnings) {
    for (std::size_t index = 0; index < system.effectorCount(); ++index) {
        if (const auto* collide = system.effector(index).as<Collide>(); collide != nullptr && !collide->level.empty()) {
            warnings.push_back({.message = "the level " + detail::quote(collide->level) + " is empty here",
                                .path = system.path(),
                                .severity = Diagnostic::Severity::warning});
            root.provide(collide->level, std::make_shared<Colliders>());
        }
    }
    for (std::size_t index = 0; index < system.childCount(); ++index) {
        provideLevelsOf(system.childAt(index), root, warnings);
    }
}

} // namespace

bool namesPreset(const std::string& nameOrPath) {
    const std::filesystem::path path = detail::toPath(nameOrPath);
    return !path.has_extension() && !path.has_parent_path();
}

Diagnostics provideEmptyLevels(ParticleSystem& root) {
    Diagnostics warnings;
    provideLevelsOf(root, root, warnings);
    return warnings;
}

} // namespace mote::tool
