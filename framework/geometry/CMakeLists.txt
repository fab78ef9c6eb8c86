mote_add_library(geometry src/key_sorter.cpp src/ribbons.cpp src/sprites.cpp src/trails.cpp)
mote_add_unit(mote_geometry plain
    src/band_output.cpp
    src/bands.cpp
    src/beams.cpp
    src/camera.cpp
    src/draw_columns.cpp
    src/draw_list.cpp
    src/draw_setup.cpp
    src/looks.cpp
    src/oriented_sprites.cpp
    src/slicer.cpp
    src/sprite_atlas.cpp
    src/sprite_queue.cpp
    src/sprite_sorter.cpp
    src/strip_shaper.cpp
    src/texture_cache.cpp
    src/value_writer.cpp)
target_link_libraries(mote_geometry PUBLIC Mote::framework PRIVATE Mote::images)
mote_use_kernels(mote_geometry)
