#pragma once

#include "mote/effectors/animate.hpp"
#include "mote/effectors/collide.hpp"
#include "mote/effectors/disintegrate.hpp"
#include "mote/effectors/distributions.hpp"
#include "mote/effectors/emitters.hpp"
#include "mote/effectors/forces.hpp"
#include "mote/effectors/formula.hpp"
#include "mote/effectors/homing.hpp"
#include "mote/effectors/motion.hpp"
#include "mote/effectors/path.hpp"
#include "mote/effectors/shapes.hpp"
#include "mote/effectors/start.hpp"

/// The built-in effectors, shapes and distributions. Each is a plain struct: fill in its leading members, in order or
/// by name. Its `help` says what it does. The ports and states at its end are internal, and are not for games to set.
namespace mote {

class Library;

void addBuiltInTypes(Library& library);

} // namespace mote
