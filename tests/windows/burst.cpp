// First, as in many games, so that Mote's headers meet its macros.
#include <windows.h>

#include <mote/batch.hpp>
#include <mote/checkpoint.hpp>
#include <mote/effectors.hpp>
#include <mote/library.hpp>
#include <mote/manager.hpp>
#include <mote/math.hpp>
#include <mote/recipe.hpp>
#include <mote/signals.hpp>

int main() {
    mote::Manager effects;
    effects.play(mote::Effect{mote::build({.burst = 200, .lifetime = 1})});
    effects.update(0.5);
    return effects.counts().living == 200 ? 0 : 1;
}
