#include "commands.hpp"

#ifdef MOTE_WITH_X11
#include <X11/Xlib.h>
#endif

namespace mote::tool {

/// SFML aborts the process if it cannot open the display, so ask first.
bool hasDisplay() {
#ifdef MOTE_WITH_X11
    Display* display = XOpenDisplay(nullptr);
    if (display == nullptr) {
        return false;
    }
    XCloseDisplay(display);
#endif
    return true;
}

} // namespace mote::tool
