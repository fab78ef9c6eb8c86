mote_add_library(sfml src/sprites.cpp)
mote_add_unit(mote_sfml plain
    src/bands.cpp
    src/camera.cpp
    src/disc_atlas.cpp
    src/instancer.cpp
    src/knots.cpp
    src/material.cpp
    src/sfml_renderer.cpp
    src/sprite_sorter.cpp
    src/texture_cache.cpp
    src/vertex_batch.cpp)
target_link_libraries(mote_sfml PUBLIC Mote::framework ${MOTE_SFML} PRIVATE Mote::images)
mote_use_kernels(mote_sfml)
target_compile_definitions(mote_sfml PUBLIC MOTE_WITH_SFML)
