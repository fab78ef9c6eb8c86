#pragma once

#include "mote/library.hpp"

#include <filesystem>
#include <string>

/// Effect files (.mote): JSON with comments, as docs/file-format.md describes.
namespace mote {

/// The version that this Mote writes, and the newest that it reads.
inline constexpr int effectFileVersion = 2;

/// The `Library::Reader` for ".mote".
[[nodiscard]] Effect readEffectFile(const SourceFile& source);

/// Saves the definition, without the particles, and any embedded images beside it as `<stem>-<checksum>.png`.
/// In a file that exists, only what has changed is rewritten: its comments, order and layout stay.
/// Throws `Error`, and leaves an existing file as it was, if the definition is not valid or holds something that the
/// library could not load again.
void saveEffect(const Definition& definition, const std::filesystem::path& path, const Library& library);
void saveEffect(const ParticleSystem& system, const std::filesystem::path& path, const Library& library);

/// The text of that file, for one in the current folder that uses no other. Embedded images are an error.
[[nodiscard]] std::string effectFileText(const Definition& definition, const Library& library);
[[nodiscard]] std::string effectFileText(const ParticleSystem& system, const Library& library);

/// A JSON Schema of the effect files that the library can load, for completion and checks in text editors.
[[nodiscard]] std::string effectFileSchema(const Library& library);

/// The presets that come with Mote. They need the built-in types, and the reader for ".mote".
void addBuiltInPresets(Library& library);

} // namespace mote
