add_executable(mote command_line.cpp main.cpp view.cpp)
mote_add_unit(mote commands
    dump.cpp
    file_commands.cpp
    playback.cpp
    progress.cpp
    render/canvas.cpp
    render/frames.cpp
    render/gif.cpp
    render/palette.cpp
    render/render.cpp
    render/sheet.cpp
    render/webp.cpp)
mote_configure(mote)
target_include_directories(mote PRIVATE . editor/src)
target_link_libraries(mote PRIVATE Mote::Mote Mote::editor ${MOTE_CLI11} ${MOTE_GIF} ${MOTE_WEBP})
if(MINGW)
    target_link_options(mote PRIVATE -municode)
endif()
# Optimising CLI11 takes longer than any other file, and gains nothing.
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS MOTE_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
