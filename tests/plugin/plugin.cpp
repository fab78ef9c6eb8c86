#include "plugin.hpp"

#ifdef _WIN32
// First and with its macros, as in many games.
#undef NOMINMAX
#include <windows.h>
#endif

#include <mote/mote.hpp>

std::size_t playBurst(float count) {
    mote::Manager effects;
    effects.play(mote::Effect{mote::build({.burst = count, .lifetime = 1})});
    effects.update(0.1);
    mote::Manager copy;
    mote::loadSnapshot(copy, mote::saveSnapshot(effects));
    mote::VertexBatch batch;
    batch.build(copy);
    return batch.vertices().size() / 6;
}
