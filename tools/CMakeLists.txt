add_executable(mote commands/view.cpp program/command_line.cpp program/main.cpp)
mote_add_unit(mote commands
    commands/console_progress.cpp
    commands/dump.cpp
    commands/file_commands.cpp
    commands/playback.cpp
    commands/render.cpp)
mote_configure(mote)
target_include_directories(mote PRIVATE .)
target_link_libraries(mote PRIVATE Mote::Mote Mote::editor Mote::render ${MOTE_CLI11})
if(MINGW)
    target_link_options(mote PRIVATE -municode)
endif()
# Optimising CLI11 takes longer than any other file, and gains nothing.
set_source_files_properties(program/command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS MOTE_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
