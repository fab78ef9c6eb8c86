#pragma once

namespace mote::tool {

/// Throws `Error` if there is none. SFML would abort the process.
void requireDisplay();

} // namespace mote::tool
