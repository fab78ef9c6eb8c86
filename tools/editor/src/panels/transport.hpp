#pragma once

#include "model/preview.hpp"

namespace mote::editor {

/// One row: the buttons that play and step, the time, and how the effect is tried.
void showTransport(Preview& preview);

} // namespace mote::editor
