add_subdirectory(json)

mote_add_library(serialization)
mote_add_unit(mote_serialization files
    src/draft_text.cpp
    src/effect_reader.cpp
    src/effect_writer.cpp
    src/field_reader.cpp
    src/field_writer.cpp
    src/json_patch.cpp
    src/json_text.cpp
    src/names.cpp
    src/schema.cpp
    src/spelled_values.cpp)
mote_add_unit(mote_serialization running
    src/crc32.cpp
    src/file_monitor.cpp
    src/presets.cpp
    src/reloader.cpp
    src/snapshot.cpp
    src/snapshot_contents.cpp
    src/snapshot_format.cpp
    src/snapshot_migration.cpp)
target_link_libraries(mote_serialization
    PUBLIC Mote::effectors
    PRIVATE ${MOTE_BOOST} $<BUILD_INTERFACE:mote_json>)

# Compiles the presets in, as string literals.
file(GLOB preset_files CONFIGURE_DEPENDS presets/*.mote)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
set(preset_entries "")
foreach(file IN LISTS preset_files)
    cmake_path(GET file STEM name)
    file(READ ${file} text)
    string(LENGTH "${text}" length)
    if(length GREATER 16380)
        message(FATAL_ERROR "${file} has ${length} bytes, and MSVC takes no string literal of more than 16380")
    endif()
    string(APPEND preset_entries "PresetFile{\"${name}\", R\"mote(${text})mote\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/preset_files.inc CONTENT "@preset_entries@" @ONLY)
target_include_directories(mote_serialization PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
