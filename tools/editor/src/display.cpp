#include "mote/detail/display.hpp"

#include "mote/error.hpp"

#ifdef MOTE_WITH_X11
#include <X11/Xlib.h>
#endif

namespace mote::tool {

void requireDisplay() {
#ifdef MOTE_WITH_X11
    // It stays open, since an X server resets when its last client leaves, and refuses SFML meanwhile.
    static Display* display = nullptr;
    display = display != nullptr ? display : XOpenDisplay(nullptr);
    if (display == nullptr) {
        throw Error{"drawing needs a display, and there is none; run this command under xvfb-run -a"};
    }
#endif
}

} // namespace mote::tool
