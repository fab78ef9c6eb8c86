#include "display.hpp"

#include "mote/error.hpp"

#ifdef MOTE_WITH_X11
#include <X11/Xlib.h>
#endif

namespace mote::tool {

void requireDisplay() {
#ifdef MOTE_WITH_X11
    Display* display = XOpenDisplay(nullptr);
    if (display == nullptr) {
        throw Error{"drawing needs a display, and there is none; run this command under xvfb-run -a"};
    }
    XCloseDisplay(display);
#endif
}

} // namespace mote::tool
