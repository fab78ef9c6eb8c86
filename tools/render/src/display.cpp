#include "mote/detail/display.hpp"

#include "mote/detail/spelling.hpp"
#include "mote/error.hpp"

#include <algorithm>

#if defined(MOTE_WITH_X11)
#include <X11/Xlib.h>
#elif defined(_WIN32)
#include <windows.h>
#endif

namespace mote::tool {
namespace {

#ifdef MOTE_WITH_X11
/// It stays open, since an X server resets when its last client leaves, and refuses SFML meanwhile.
Display* openDisplay() {
    static Display* display = nullptr;
    display = display != nullptr ? display : XOpenDisplay(nullptr);
    if (display == nullptr) {
        throw Error{"drawing needs a display, and there is none; run this command under xvfb-run -a"};
    }
    return display;
}
#endif

} // namespace

void requireDisplay() {
#ifdef MOTE_WITH_X11
    openDisplay();
#endif
}

float displayScale() {
    constexpr float usualDots = 96; // To the inch.
    float dots = usualDots;
#if defined(MOTE_WITH_X11)
    if (const char* setting = XGetDefault(openDisplay(), "Xft", "dpi")) {
        dots = detail::readNumber(setting).value_or(usualDots);
    }
#elif defined(_WIN32)
    const HDC screen = GetDC(nullptr);
    dots = static_cast<float>(GetDeviceCaps(screen, LOGPIXELSX));
    ReleaseDC(nullptr, screen);
#endif
    return dots > usualDots ? std::min(dots / usualDots, 4.f) : 1;
}

} // namespace mote::tool
