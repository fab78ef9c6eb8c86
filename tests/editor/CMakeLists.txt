mote_add_tests(editor Mote::Mote Mote::editor)
mote_add_unit(mote_editor_tests editor document_test.cpp files_test.cpp preview_test.cpp subclass_rows_test.cpp)
target_include_directories(mote_editor_tests PRIVATE ${PROJECT_SOURCE_DIR}/tools/editor/src)

# On a display of its own, where no other test's window takes the pointer.
find_program(MOTE_XDOTOOL xdotool)
find_program(MOTE_XVFB_RUN xvfb-run)
if(UNIX AND NOT APPLE AND TARGET mote AND TARGET sample_editor AND MOTE_XDOTOOL AND MOTE_XVFB_RUN)
    add_test(NAME editor.window COMMAND ${MOTE_XVFB_RUN} --auto-servernum "--server-args=-screen 0 1280x1024x24 -noreset"
        ${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh $<TARGET_FILE:mote> $<TARGET_FILE:sample_editor>)
    mote_needs_opengl(editor.window)
endif()
