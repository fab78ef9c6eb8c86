#pragma once

#include "mote/manager.hpp"

#include <filesystem>
#include <vector>

/// What the fixtures' snapshots were taken of. Paths are from tests/compatibility, which is the current folder.
/// A change here would part the scenes from the snapshots of earlier releases.
namespace mote::test {

/// One for each release.
[[nodiscard]] std::vector<std::filesystem::path> releaseFolders();
[[nodiscard]] std::vector<std::filesystem::path> effectFilesIn(const std::filesystem::path& folder);

/// These run for half a second, with moving emitters.
void playOn(ParticleSystem& system);
void playOn(Manager& manager);

[[nodiscard]] ParticleSystem systemScene(const std::filesystem::path& effectFile);
/// Has a play in each state that a manager knows.
void playManagerScene(Manager& manager);

} // namespace mote::test
