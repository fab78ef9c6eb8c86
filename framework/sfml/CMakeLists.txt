mote_add_library(sfml)
mote_add_unit(mote_sfml plain
    src/backdrop.cpp
    src/bloom.cpp
    src/device.cpp
    src/layer.cpp
    src/material_painter.cpp
    src/material_programs.cpp
    src/passes.cpp
    src/shader_program.cpp
    src/record_drawer.cpp
    src/sfml_renderer.cpp
    src/surface.cpp
    src/vertex_batch.cpp)
target_link_libraries(mote_sfml PUBLIC Mote::geometry ${MOTE_SFML})
target_compile_definitions(mote_sfml PUBLIC MOTE_WITH_SFML)
