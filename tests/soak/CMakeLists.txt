add_executable(mote_soak ../support/allocations.cpp)
mote_add_unit(mote_soak all edits.cpp game.cpp main.cpp)
mote_configure(mote_soak)
target_include_directories(mote_soak PRIVATE ../support)
target_link_libraries(mote_soak PRIVATE Mote::Mote)
target_compile_definitions(mote_soak PRIVATE MOTE_FROZEN_EFFECTS="${PROJECT_SOURCE_DIR}/tests/compatibility")

add_test(NAME soak COMMAND mote_soak)
