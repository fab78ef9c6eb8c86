#include "commands/commands.hpp"
#include "mote/default_library.hpp"
#include "mote/editor.hpp"

namespace mote::tool {

void view(const Playback& playback) {
    runEditor(library(), playback.effect, playback.import);
}

} // namespace mote::tool
