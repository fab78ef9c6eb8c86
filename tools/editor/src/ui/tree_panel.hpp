#pragma once

#include "model/document.hpp"

namespace mote::editor {

/// The systems and their effectors, with the commands that change them.
void showTree(Document& document, const Library& library);

/// Commands on the selection, each of which does nothing where it cannot apply.
void duplicateSelection(Document& document);
void removeSelection(Document& document);

} // namespace mote::editor
