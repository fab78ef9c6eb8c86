add_subdirectory(determinism)
if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(dependencies)
    add_subdirectory(layers)
endif()
if(CMAKE_BUILD_TYPE STREQUAL "Release")
    add_subdirectory(soak)
endif()
if(MOTE_WITH_SFML AND MOTE_WITH_IMPORT)
    add_subdirectory(fuzz)
endif()

# Test code is not optimised, because that would take longer than running it.
if(NOT MSVC)
    add_compile_options(-O0)
endif()

add_library(mote_test_support OBJECT)
mote_add_unit(mote_test_support support
    support/crowd.cpp support/main.cpp support/random_effects.cpp support/support.cpp)
mote_configure(mote_test_support)
target_include_directories(mote_test_support PUBLIC support)
target_link_libraries(mote_test_support PUBLIC Mote::effectors ${MOTE_GTEST} ${MOTE_HIGHWAY} PRIVATE mote_kernels)
set(MOTE_CORPUS ${PROJECT_SOURCE_DIR}/../shared/corpus CACHE PATH "Real effect files; their tests skip without it")
target_compile_definitions(mote_test_support PUBLIC
    MOTE_CORPUS="${MOTE_CORPUS}" MOTE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

# A test program that links the named libraries, and a CTest entry for each of its EVERY_TARGET runs or a single one.
function(mote_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EVERY_TARGET" "" "")
    set(program mote_${name}_tests)
    add_executable(${program})
    mote_configure(${program})
    target_link_libraries(${program} PRIVATE mote_test_support ${arg_UNPARSED_ARGUMENTS})

    set(targets best)
    if(arg_EVERY_TARGET AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        set(targets portable SSE4 AVX2)
    endif()
    foreach(target IN LISTS targets)
        add_test(NAME ${name}.${target} COMMAND ${program} --gtest_brief=1 ${target})
        set_tests_properties(${name}.${target} PROPERTIES
            SKIP_RETURN_CODE 77 ENVIRONMENT "RC_PARAMS=seed=1 max_success=200")
        if(name MATCHES "drawing|program")
            mote_needs_opengl(${name}.${target})
        endif()
    endforeach()
endfunction()

mote_add_tests(simulation EVERY_TARGET ${MOTE_RAPIDCHECK})
target_include_directories(mote_simulation_tests PRIVATE ${PROJECT_SOURCE_DIR}/framework/src)
mote_add_unit(mote_simulation_tests effectors
    effectors/collision/closed_room_test.cpp
    effectors/collision/collide_test.cpp
    effectors/curves/animate_test.cpp
    effectors/emitters/cycle_emitter_test.cpp
    effectors/emitters/emitters_test.cpp
    effectors/emitters/sub_emitters_test.cpp
    effectors/forces/turbulence_test.cpp
    effectors/migrating_test.cpp
    effectors/motion/closed_forms_test.cpp
    effectors/motion/heading_test.cpp
    effectors/motion/motion_test.cpp
    effectors/scale_test.cpp
    effectors/start/start_test.cpp
    effectors/stepping_test.cpp)
mote_add_unit(mote_simulation_tests gameplay
    effectors/collision/surfaces_test.cpp
    effectors/emitters/disintegrate_test.cpp
    effectors/forces/flock_test.cpp
    effectors/motion/homing_test.cpp
    framework/formula/formula_test.cpp
    framework/play/manager_events_test.cpp
    framework/play/quality_test.cpp
    framework/play/world_forces_test.cpp)
mote_add_unit(mote_simulation_tests framework
    framework/base/math_test.cpp
    framework/compile/parameters_test.cpp
    framework/definition/definition_test.cpp
    framework/definition/subclass_test.cpp
    framework/instance/ring_test.cpp
    framework/play/changes_test.cpp
    framework/play/live_changes_test.cpp
    framework/play/manager_test.cpp
    framework/play/playing_test.cpp
    framework/play/redefine_test.cpp
    framework/play/sampling_test.cpp
    framework/play/sharing_test.cpp
    framework/play/tree_test.cpp
    framework/state/time_travel_test.cpp
    framework/step/lifecycle_test.cpp
    framework/step/random_test.cpp
    framework/step/space_test.cpp
    framework/step/time_test.cpp)

mote_add_tests(geometry EVERY_TARGET Mote::geometry Mote::images)
mote_add_unit(mote_geometry_tests geometry
    geometry/band_shapes_test.cpp
    geometry/bands_test.cpp
    geometry/built_in_sprites_test.cpp
    geometry/crowds_test.cpp
    geometry/draw_list_test.cpp
    geometry/ribbons_test.cpp
    geometry/slices_test.cpp
    geometry/texture_cache_test.cpp)

add_subdirectory(hooks)

if(NOT MOTE_WITH_SFML)
    return()
endif()

mote_add_tests(drawing EVERY_TARGET Mote::Mote)
target_compile_definitions(mote_drawing_tests PRIVATE MOTE_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
mote_add_unit(mote_drawing_tests drawing
    docs/cookbook_test.cpp
    docs/drawing_snippets_test.cpp
    sfml/instancing_test.cpp
    sfml/materials_test.cpp
    sfml/renderer_test.cpp
    sfml/sfml_types_test.cpp)
# Mesa can pass for the driver that macOS gives SFML, and for an older one.
foreach(driver opengl2 no_instancing)
    add_test(NAME drawing.${driver} COMMAND mote_drawing_tests --gtest_brief=1 --gtest_filter=Instancing.*:*/Materials.*)
    set_tests_properties(drawing.${driver} PROPERTIES
        ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=2.1;MESA_GLSL_VERSION_OVERRIDE=120")
    mote_needs_opengl(drawing.${driver})
endforeach()
set_property(TEST drawing.no_instancing APPEND PROPERTY ENVIRONMENT MESA_EXTENSION_OVERRIDE=-GL_ARB_instanced_arrays)
add_test(NAME drawing.no_shaders COMMAND mote_drawing_tests --gtest_brief=1 --gtest_filter=MaterialsWithoutShaders.*)
set_tests_properties(drawing.no_shaders PROPERTIES ENVIRONMENT MESA_GL_VERSION_OVERRIDE=1.5)
mote_needs_opengl(drawing.no_shaders)

find_package(SDL2 2.0.18 CONFIG QUIET)
if(TARGET SDL2::SDL2)
    mote_add_tests(sdl_drawing Mote::Mote SDL2::SDL2)
    target_sources(mote_sdl_drawing_tests PRIVATE geometry/sdl_sample_test.cpp)
    target_include_directories(mote_sdl_drawing_tests PRIVATE ${PROJECT_SOURCE_DIR}/samples)
endif()

mote_add_tests(threads Mote::sfml)
target_sources(mote_threads_tests PRIVATE framework/play/threads_test.cpp)

mote_add_tests(library Mote::Mote ${MOTE_BOOST})
target_sources(mote_library_tests PRIVATE support/allocations.cpp)
mote_add_unit(mote_library_tests library
    docs/snippets_test.cpp
    framework/play/allocation_test.cpp
    serialization/any_calls_test.cpp
    serialization/effect_file_test.cpp
    serialization/file_use_test.cpp
    serialization/gameplay_test.cpp
    serialization/material_files_test.cpp
    serialization/presets_test.cpp
    serialization/registry_test.cpp
    serialization/reloader_test.cpp
    serialization/saving_test.cpp
    serialization/snapshot_test.cpp
    serialization/subclass_files_test.cpp
    serialization/warnings_test.cpp)

add_subdirectory(compatibility)

if(MOTE_WITH_IMPORT)
    mote_add_tests(import Mote::Mote ${MOTE_BOOST} ${MOTE_ZLIB})
    mote_add_unit(mote_import_tests import
        serialization/import/corpus_test.cpp
        serialization/import/gdx_atlas_test.cpp
        serialization/import/gdx_test.cpp
        serialization/import/pex_test.cpp
        serialization/import/pixi_path_test.cpp
        serialization/import/pixi_test.cpp
        serialization/import/plist_test.cpp)
endif()

if(TARGET Mote::editor AND MOTE_WITH_IMPORT)
    add_subdirectory(editor)
endif()

if(TARGET mote)
    set(run_paths_test "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" -DMOTE=$<TARGET_FILE:mote>
        -P ${CMAKE_CURRENT_SOURCE_DIR}/tools/paths_test.cmake)
    add_test(NAME program.paths COMMAND ${CMAKE_COMMAND} ${run_paths_test})
    add_test(NAME program.picture_paths COMMAND ${CMAKE_COMMAND} -DPICTURES=png,gif,webp ${run_paths_test})
    mote_needs_opengl(program.picture_paths)
endif()

if(TARGET mote AND UNIX)
    mote_add_tests(program Mote::Mote Mote::render ${MOTE_GIF} ${MOTE_WEBP})
    mote_add_unit(mote_program_tests program tools/program_test.cpp tools/progress_test.cpp tools/render_test.cpp)
    target_sources(mote_program_tests PRIVATE ${PROJECT_SOURCE_DIR}/tools/commands/console_progress.cpp)
    target_include_directories(mote_program_tests PRIVATE ${PROJECT_SOURCE_DIR}/tools)
    target_compile_definitions(mote_program_tests PRIVATE MOTE_PROGRAM="$<TARGET_FILE:mote>")
    add_dependencies(mote_program_tests mote)

    find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
    add_test(NAME manual COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/docs/pages_test.py $<TARGET_FILE:mote>)
endif()

add_subdirectory(plugin)

# tests/install/check builds these outside the checkout. They are named here for clang-tidy.
if(TARGET mote_editor AND MOTE_WITH_TBB)
    add_library(mote_install_sources OBJECT EXCLUDE_FROM_ALL install/editor.cpp install/game.cpp install/server.cpp)
    mote_configure(mote_install_sources)
    target_link_libraries(mote_install_sources PRIVATE Mote::Mote Mote::editor)
endif()
