#pragma once

#include "widgets/workbench.hpp"

namespace mote::editor {

/// The text of the document's file, which does not load, with its errors as they stand after each letter.
/// `leave`, if set, goes back to the effect that still plays.
void showMender(Workbench& bench, const FileActions::Action& leave);

} // namespace mote::editor
