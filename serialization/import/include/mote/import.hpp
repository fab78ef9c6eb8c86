#pragma once

#include "mote/library.hpp"

/// Other editors' files, as ordinary effects. docs/importing.md says what becomes of each setting.
namespace mote {

/// Adds readers for Starling's ".pex", Particle Designer's ".plist", libGDX's ".p", ".party" and ".pfx", and PixiJS's
/// ".json". It adds TIFF to the library's `decodeImage`, so set that first.
void addImporters(Library& library);

} // namespace mote
