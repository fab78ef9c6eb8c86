find_package(CLI11 2.1 REQUIRED)
find_package(GIF 5.1 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(WebPMux REQUIRED IMPORTED_TARGET libwebp libwebpmux)

add_executable(mote main.cpp view.cpp)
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
target_link_libraries(mote PRIVATE Mote::Mote Mote::editor CLI11::CLI11 GIF::GIF PkgConfig::WebPMux)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS MOTE_VERSION="${PROJECT_VERSION}")
