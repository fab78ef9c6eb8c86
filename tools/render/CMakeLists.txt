mote_add_library(render src/display.cpp)
mote_add_unit(mote_render render
    src/canvas.cpp
    src/frames.cpp
    src/framing.cpp
    src/gif.cpp
    src/looping.cpp
    src/palette.cpp
    src/player.cpp
    src/render.cpp
    src/sheet.cpp
    src/stand_ins.cpp
    src/webp.cpp)
target_link_libraries(mote_render
    PUBLIC Mote::sfml Mote::effectors
    PRIVATE Mote::images ${MOTE_GIF} ${MOTE_WEBP})

if(MOTE_X11)
    target_link_libraries(mote_render PRIVATE ${MOTE_X11})
    set_source_files_properties(src/display.cpp PROPERTIES COMPILE_DEFINITIONS MOTE_WITH_X11)
endif()
