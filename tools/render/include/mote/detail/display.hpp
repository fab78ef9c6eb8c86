#pragma once

namespace mote::tool {

/// Throws `Error` if there is none. SFML would abort the process.
void requireDisplay();

/// How much larger than usual the user has the desktop's text: 2 at 200%. On Windows, call it once SFML has opened a
/// window, which makes the process aware of that. It is 1 on macOS, where the system magnifies SFML's windows itself.
[[nodiscard]] float displayScale();

} // namespace mote::tool
