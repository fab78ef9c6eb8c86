#pragma once

#include "mote/library.hpp"

#include <string>

namespace mote {

/// Opens the editor in a window of its own, with the library's types, formats and presets, and returns once the user
/// has closed it. Link `Mote::editor`.
///
/// `effect` is a preset's name or a file's path in UTF-8; without one the editor starts on a new effect. A file that
/// does not load opens as text, to be mended. Throws `Error` for a preset or a file that does not exist, or with no
/// display.
///
/// It keeps its layout, and copies of unsaved work, in a folder of the user's; see docs/editor.md.
void runEditor(const Library& library, const std::string& effect = {}, const ImportOptions& options = {});

} // namespace mote
