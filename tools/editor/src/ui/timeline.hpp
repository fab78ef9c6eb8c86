#pragma once

#include "model/preview.hpp"

namespace mote::editor {

void showTimeline(Preview& preview);

/// From the start, if it has stopped at the end.
void togglePlaying(Preview& preview);

} // namespace mote::editor
