find_package(hwy REQUIRED)

add_executable(mote_determinism)
mote_add_unit(mote_determinism all main.cpp pinned_scenes.cpp)
mote_configure(mote_determinism)
target_include_directories(mote_determinism PRIVATE ../support)
target_link_libraries(mote_determinism PRIVATE Mote::serialization hwy::hwy)

add_test(NAME determinism.pinned COMMAND mote_determinism)
add_test(NAME determinism.write COMMAND mote_determinism write ${PROJECT_BINARY_DIR}/snapshots)
add_test(NAME determinism.resume COMMAND mote_determinism resume ${PROJECT_BINARY_DIR}/snapshots)
set_tests_properties(determinism.write PROPERTIES FIXTURES_SETUP snapshots)
set_tests_properties(determinism.resume PROPERTIES FIXTURES_REQUIRED snapshots)
