# Builds mistakes.cpp with a macro, and passes if the compiler says the sentence.
function(mote_expect_compile_error macro sentence)
    add_library(mote_hook_${macro} OBJECT EXCLUDE_FROM_ALL mistakes.cpp)
    set_target_properties(mote_hook_${macro} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_compile_definitions(mote_hook_${macro} PRIVATE ${macro})
    target_link_libraries(mote_hook_${macro} PRIVATE Mote::framework)
    add_test(NAME hooks.${macro} COMMAND ${CMAKE_COMMAND} --build ${CMAKE_BINARY_DIR} --config $<CONFIG> --target mote_hook_${macro})
    set_tests_properties(hooks.${macro} PROPERTIES PASS_REGULAR_EXPRESSION "${sentence}" RESOURCE_LOCK build_folder)
endfunction()

mote_expect_compile_error(MISSPELT "hooks are spelled prepare")
mote_expect_compile_error(UNKNOWN "this effector has no hook")

add_library(mote_hook_correct OBJECT mistakes.cpp)
mote_configure(mote_hook_correct)
target_link_libraries(mote_hook_correct PRIVATE Mote::framework)
