find_package(CLI11 2.1 REQUIRED)

add_executable(mote display.cpp main.cpp)
mote_add_unit(mote commands dump.cpp file_commands.cpp picture_commands.cpp playback.cpp)
mote_configure(mote)
target_link_libraries(mote PRIVATE Mote::Mote CLI11::CLI11)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS MOTE_VERSION="${PROJECT_VERSION}")

if(UNIX AND NOT APPLE)
    find_package(X11 REQUIRED)
    target_link_libraries(mote PRIVATE X11::X11)
    set_source_files_properties(display.cpp PROPERTIES COMPILE_DEFINITIONS MOTE_WITH_X11)
endif()
