mote_add_library(effectors
    src/animate.cpp
    src/collide.cpp
    src/distributions.cpp
    src/forces.cpp
    src/motion.cpp
    src/path.cpp
    src/shapes.cpp
    src/start.cpp)
mote_add_unit(mote_effectors plain
    src/colliders.cpp
    src/curve.cpp
    src/cycle_emitter.cpp
    src/effectors.cpp
    src/emitters.cpp
    src/flights.cpp
    src/moving_level.cpp
    src/recipe.cpp
    src/sweeps.cpp
    src/walls.cpp)
target_link_libraries(mote_effectors PUBLIC Mote::framework)
mote_use_kernels(mote_effectors)
