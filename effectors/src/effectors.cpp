#include "mote/effectors.hpp"

#include "mote/library.hpp"

namespace mote {
namespace {

template <class... Types>
void addAll(Library& library) {
    (library.add<Types>(), ...);
}

} // namespace

void addBuiltInTypes(Library& library) {
    addAll<StreamEmitter, Burst, CycleEmitter, DistanceEmitter, SubEmitter>(library);
    addAll<StartValue, StartCurve, StartPosition, StartVelocity>(library);
    addAll<Gravity, Drag, Wind, Attractor, Vortex, Turbulence>(library);
    addAll<Motion, Travel, Spin, Orbit, SpeedLimit, Collide>(library);
    addAll<Trigger, Pulse, Trail>(library);
    addAll<Animate, Fade, Flipbook>(library);
    for (const Effector& newer :
         std::initializer_list<Effector>{Wander{}, Homing{}, Flock{}, Disintegrate{}, Formula{}}) {
        library.addYielding(newer);
    }
    addAll<Point, Line, Polyline, Box, Disc, Sphere, Cone, ImageShape>(library);
    addAll<Between, Gaussian, Choice, Clamped>(library);
}

} // namespace mote
