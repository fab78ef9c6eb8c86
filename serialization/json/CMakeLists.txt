# The JSON types and the parser that the effect files and the importers share. Its headers are not installed.
add_library(mote_json INTERFACE)
target_include_directories(mote_json INTERFACE include)
target_link_libraries(mote_json INTERFACE ${MOTE_JSON})
