find_package(SFML 3 QUIET COMPONENTS Graphics)
if(SFML_FOUND)
    set(sfml_graphics SFML::Graphics)
else()
    find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
    set(sfml_graphics sfml-graphics)
endif()

mote_add_library(sfml
    bands.cpp
    camera.cpp
    disc_atlas.cpp
    knots.cpp
    material.cpp
    sfml_images.cpp
    sfml_renderer.cpp
    sprite_sorter.cpp
    sprites.cpp
    texture_cache.cpp
    vertex_batch.cpp)
target_link_libraries(mote_sfml PUBLIC Mote::framework ${sfml_graphics} PRIVATE mote_simd)
target_compile_definitions(mote_sfml PUBLIC MOTE_WITH_SFML)
