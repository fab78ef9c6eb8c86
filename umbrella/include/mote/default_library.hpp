#pragma once

#include "mote/effect_file.hpp"
#include "mote/library.hpp"
#include "mote/reloader.hpp"
#include "mote/snapshot.hpp"

namespace mote {

/// A new library with every built-in type, format and preset that this build has.
[[nodiscard]] Library standardLibrary();

/// The one that the calls below use. Add the game's own types and presets before other threads use it.
[[nodiscard]] Library& library();

/// Reads a .mote file, or one in an imported format. Throws `Error`.
[[nodiscard]] Effect loadEffect(const std::filesystem::path& path, Diagnostics* warnings = nullptr);
[[nodiscard]] Effect loadEffect(const std::filesystem::path& path, const ImportOptions& options,
                                Diagnostics* warnings = nullptr);
void saveEffect(const Definition& definition, const std::filesystem::path& path);
void saveEffect(const ParticleSystem& system, const std::filesystem::path& path);
[[nodiscard]] Effect preset(std::string_view name);

/// Keeps the manager's effects and their textures up to date with their files, for as long as the result lives.
[[nodiscard]] Reloader hotReload(Manager& manager);

template <class SystemOrManager>
[[nodiscard]] std::string saveSnapshot(const SystemOrManager& source) {
    return saveSnapshot(source, library());
}
template <class SystemOrManager>
Diagnostics loadSnapshot(SystemOrManager& target, std::string_view bytes) {
    return loadSnapshot(target, bytes, library());
}

} // namespace mote
