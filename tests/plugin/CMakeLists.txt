# A game that is a shared library, as one that reloads its code is.
add_library(mote_test_plugin SHARED plugin.cpp)
mote_configure(mote_test_plugin)
target_link_libraries(mote_test_plugin PRIVATE Mote::Mote)
set_target_properties(mote_test_plugin PROPERTIES DEFINE_SYMBOL PLUGIN_EXPORTS)

add_executable(mote_test_plugin_host host.cpp)
mote_configure(mote_test_plugin_host)
target_link_libraries(mote_test_plugin_host PRIVATE mote_test_plugin)
add_test(NAME plugin COMMAND mote_test_plugin_host)
