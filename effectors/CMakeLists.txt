mote_add_library(effectors
    src/collision/collide.cpp
    src/collision/killing_planes.cpp
    src/curves/animate.cpp
    src/distributions/distributions.cpp
    src/forces/forces.cpp
    src/motion/motion.cpp
    src/motion/path.cpp
    src/start/shapes.cpp
    src/start/start.cpp)
mote_add_unit(mote_effectors plain
    src/collision/collide_group.cpp
    src/collision/colliders.cpp
    src/collision/contact_solver.cpp
    src/collision/moving_level.cpp
    src/collision/sweeps.cpp
    src/curves/curve.cpp
    src/effectors.cpp
    src/emitters/cycle_emitter.cpp
    src/emitters/emitters.cpp
    src/motion/movers.cpp
    src/recipe.cpp)
target_link_libraries(mote_effectors PUBLIC Mote::framework)
mote_use_kernels(mote_effectors)
