mote_add_library(editor src/display.cpp)
mote_add_unit(mote_editor model
    src/framing.cpp
    src/stand_ins.cpp
    src/model/document.cpp
    src/model/file_actions.cpp
    src/model/place.cpp
    src/model/preview.cpp
    src/model/probes.cpp
    src/model/roles.cpp
    src/model/scope.cpp
    src/model/source.cpp
    src/model/tree_edits.cpp)
mote_add_unit(mote_editor ui
    src/editor.cpp
    src/ui/browser.cpp
    src/ui/canvas.cpp
    src/ui/commands.cpp
    src/ui/curve_editor.cpp
    src/ui/dialogs.cpp
    src/ui/field_inputs.cpp
    src/ui/field_lists.cpp
    src/ui/field_rows.cpp
    src/ui/folder_list.cpp
    src/ui/gui.cpp
    src/ui/inspector.cpp
    src/ui/messages.cpp
    src/ui/overlay.cpp
    src/ui/parameter_menus.cpp
    src/ui/timeline.cpp
    src/ui/tree_panel.cpp
    src/ui/widgets.cpp
    src/ui/window_input.cpp)
target_link_libraries(mote_editor
    PUBLIC Mote::serialization Mote::sfml
    PRIVATE ${MOTE_IMGUI})

if(MOTE_X11)
    target_link_libraries(mote_editor PRIVATE ${MOTE_X11})
    set_source_files_properties(src/display.cpp PROPERTIES COMPILE_DEFINITIONS MOTE_WITH_X11)
endif()
