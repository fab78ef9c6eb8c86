#include "mote/editor.hpp"

#include "editor_window.hpp"
#include "mote/detail/display.hpp"

namespace mote {

void runEditor(const Library& library, const std::string& effect, const ImportOptions& options) {
    editor::FileActions files{library, effect, options, editor::userFolder()};
    tool::requireDisplay();
    for (editor::EditorWindow window{library, files}; !files.hasQuit();) {
        window.runFrame();
    }
}

} // namespace mote
