#pragma once

#include "gdx_file.hpp"
#include "mote/definition.hpp"
#include "mote/effectors/emitters.hpp"

namespace mote::detail::gdx {

/// Puts first in the system an emitter that keeps time as libGDX does at 60 frames a second. `cycles` comes with its
/// rate, and with the uniforms that it is to set.
void addEmitter(Definition& system, const Emitter& emitter, CycleEmitter cycles);

} // namespace mote::detail::gdx
