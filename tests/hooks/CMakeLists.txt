add_library(mote_hook_correct OBJECT mistakes.cpp)
mote_configure(mote_hook_correct)
target_link_libraries(mote_hook_correct PRIVATE Mote::framework)

add_library(mote_hook_mistakes OBJECT EXCLUDE_FROM_ALL mistakes.cpp)
set_target_properties(mote_hook_mistakes PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_definitions(mote_hook_mistakes PRIVATE MISTAKES)
target_link_libraries(mote_hook_mistakes PRIVATE Mote::framework)

add_test(NAME hooks.mistakes COMMAND ${CMAKE_COMMAND} -DBUILD=${CMAKE_BINARY_DIR} -DCONFIG=$<CONFIG>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
set_tests_properties(hooks.mistakes PROPERTIES RESOURCE_LOCK build_folder)
