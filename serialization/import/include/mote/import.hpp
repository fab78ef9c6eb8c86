#pragma once

#include "mote/library.hpp"

/// Other editors' files, as ordinary effects. docs/importing.md says what becomes of each setting.
namespace mote {

/// Starling's and Sparrow's XML.
[[nodiscard]] Effect readPex(const Document& document);

/// Adds a reader for each format's extensions.
void addImporters(Library& library);

} // namespace mote
