#pragma once

#include "mote/library.hpp"

#include <filesystem>
#include <string>

/// What the fuzzers run. Any exception that leaves one of these is a finding.
namespace mote::fuzz {

/// On no disk. It has an image for any name, "atlas.json" and "base.mote".
inline const std::string imaginaryFolder = "/no such folder/";

/// Reads only the imaginary folder's files.
[[nodiscard]] const Library& imaginaryLibrary();

/// Large effects are within the limits, and would only slow the search.
[[nodiscard]] bool isSmall(const Effect& effect);
/// Steps it and builds its geometry.
void exercise(ParticleSystem& system);

/// An effect that loads must run, and go through a snapshot.
void readEffect(std::string_view bytes, const std::string& extension);
/// As libGDX's text atlas, or as JSON if it starts with a brace.
void readAtlas(std::string_view bytes);
/// As the expression of a PixiJS path.
void readPath(std::string_view text);
/// In an effector, a start value and an emitter. No particle may get a value that is not finite.
void readFormula(std::string_view text);

/// Saving over the text must give a file that means what a new one would.
void saveOver(std::string_view text);

void readSnapshot(std::string_view bytes);
void writeSeedSnapshots(const std::filesystem::path& corpus);

} // namespace mote::fuzz
