mote_add_library(sfml)
mote_add_unit(mote_sfml plain src/instancer.cpp src/sfml_renderer.cpp src/vertex_batch.cpp)
target_link_libraries(mote_sfml PUBLIC Mote::geometry ${MOTE_SFML})
target_compile_definitions(mote_sfml PUBLIC MOTE_WITH_SFML)
