find_package(nlohmann_json 3.11 REQUIRED)
find_package(imgui CONFIG QUIET) # vcpkg has a CMake package, and Debian a pkg-config one.
if(NOT imgui_FOUND)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(MoteImGui REQUIRED IMPORTED_TARGET imgui stb)
endif()

mote_add_library(editor src/display.cpp)
mote_add_unit(mote_editor model
    src/framing.cpp
    src/stand_ins.cpp)
target_include_directories(mote_editor PRIVATE ${PROJECT_SOURCE_DIR}/serialization/src)
target_link_libraries(mote_editor
    PUBLIC Mote::serialization Mote::sfml
    PRIVATE nlohmann_json::nlohmann_json $<IF:$<BOOL:${imgui_FOUND}>,imgui::imgui,PkgConfig::MoteImGui>)

if(UNIX AND NOT APPLE)
    find_package(X11 REQUIRED)
    target_link_libraries(mote_editor PRIVATE X11::X11)
    set_source_files_properties(src/display.cpp PROPERTIES COMPILE_DEFINITIONS MOTE_WITH_X11)
endif()
