mote_add_library(effectors
    animate.cpp
    collide.cpp
    colliders.cpp
    curve.cpp
    distributions.cpp
    effectors.cpp
    emitters.cpp
    flights.cpp
    forces.cpp
    motion.cpp
    path.cpp
    recipe.cpp
    shapes.cpp
    start.cpp)
target_link_libraries(mote_effectors PUBLIC Mote::framework PRIVATE mote_simd)
