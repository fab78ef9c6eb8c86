# A game may have found or built its own SFML already. SFML 3 spells the component with a capital; asking for that
# version by number would pass over an SFML 2 that the user has pointed to.
if(NOT TARGET SFML::Graphics AND NOT TARGET sfml-graphics)
    find_package(SFML CONFIG QUIET COMPONENTS Graphics)
    if(NOT SFML_FOUND)
        find_package(SFML 2.5 CONFIG REQUIRED COMPONENTS graphics)
    endif()
endif()

# The installed package asks for the same major and minor version, since SFML's binary interface changes with either.
if(SFML_VERSION MATCHES "^([0-9]+)[.]([0-9]+)")
    math(EXPR next_minor "${CMAKE_MATCH_2} + 1")
    set(same_minor "${CMAKE_MATCH_0}...<${CMAKE_MATCH_1}.${next_minor}")
endif()
if(TARGET SFML::Graphics)
    set(sfml_graphics SFML::Graphics)
    set(MOTE_SFML_REQUEST "${same_minor} CONFIG COMPONENTS Graphics" PARENT_SCOPE)
else()
    set(sfml_graphics sfml-graphics)
    set(MOTE_SFML_REQUEST "${same_minor} CONFIG COMPONENTS graphics" PARENT_SCOPE)
endif()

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
target_link_libraries(mote_sfml PUBLIC Mote::framework ${sfml_graphics} PRIVATE Mote::images)
mote_use_kernels(mote_sfml)
target_compile_definitions(mote_sfml PUBLIC MOTE_WITH_SFML)
