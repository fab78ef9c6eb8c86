mote_add_tests(editor Mote::Mote Mote::editor)
mote_add_unit(mote_editor_tests editor
    cures_test.cpp
    document_test.cpp
    files_test.cpp
    grips_test.cpp
    preview_test.cpp
    renaming_test.cpp
    subclass_rows_test.cpp
    tracks_test.cpp
    transfers_test.cpp)
target_include_directories(mote_editor_tests PRIVATE ${PROJECT_SOURCE_DIR}/tools/editor/src)

# On a display of its own, where no other test's window takes the pointer.
find_program(MOTE_XDOTOOL xdotool)
find_program(MOTE_XVFB_RUN xvfb-run)
if(UNIX AND NOT APPLE AND TARGET mote AND TARGET sample_editor AND MOTE_XDOTOOL AND MOTE_XVFB_RUN)
    add_executable(mote_observed_editor observed_editor.cpp)
    mote_configure(mote_observed_editor)
    target_include_directories(mote_observed_editor PRIVATE ${PROJECT_SOURCE_DIR}/tools/editor/src)
    target_link_libraries(mote_observed_editor PRIVATE Mote::Mote Mote::editor ${MOTE_IMGUI})

    find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
    add_test(NAME editor.window COMMAND ${MOTE_XVFB_RUN} --auto-servernum "--server-args=-screen 0 1280x1024x24 -noreset"
        ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/window_test.py $<TARGET_FILE_DIR:mote>)
    mote_needs_opengl(editor.window)
endif()
