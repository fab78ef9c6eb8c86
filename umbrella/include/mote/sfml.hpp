#pragma once

// All that a file needs to load effects, play them and draw them with SFML. It leaves out the effectors and the
// signals, which take long to compile; <mote/mote.hpp> has those too.

#include "mote/default_library.hpp"
#include "mote/sfml_manager.hpp"
