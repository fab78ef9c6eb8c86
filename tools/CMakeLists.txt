find_package(CLI11 2.1 REQUIRED)

add_executable(mote main.cpp view.cpp)
mote_add_unit(mote commands dump.cpp file_commands.cpp picture_commands.cpp playback.cpp)
mote_configure(mote)
target_include_directories(mote PRIVATE editor/src)
target_link_libraries(mote PRIVATE Mote::Mote Mote::editor CLI11::CLI11)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS MOTE_VERSION="${PROJECT_VERSION}")
