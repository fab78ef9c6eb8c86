add_library(mote_frozen_scenes OBJECT)
mote_add_unit(mote_frozen_scenes all field_table.cpp frozen_scenes.cpp)
mote_configure(mote_frozen_scenes)
target_link_libraries(mote_frozen_scenes PUBLIC Mote::Mote ${MOTE_BOOST})
target_compile_definitions(mote_frozen_scenes PUBLIC MOTE_RELEASES="${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(mote_freeze freeze.cpp)
mote_configure(mote_freeze)
target_link_libraries(mote_freeze PRIVATE mote_frozen_scenes)

mote_add_tests(compatibility mote_frozen_scenes)
mote_add_unit(mote_compatibility_tests compatibility fixtures_test.cpp later_release_test.cpp
    snapshot_contents_test.cpp)
target_include_directories(mote_compatibility_tests
    PRIVATE ${PROJECT_SOURCE_DIR}/framework/src ${PROJECT_SOURCE_DIR}/serialization/src)
