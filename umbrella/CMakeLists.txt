# Mote::Mote: every library that was built, and the default Library that ties them together.
mote_add_library(Mote src/default_library.cpp)
set_target_properties(mote_Mote PROPERTIES OUTPUT_NAME mote_umbrella)
target_link_libraries(mote_Mote PUBLIC
    Mote::geometry Mote::images Mote::serialization
    $<TARGET_NAME_IF_EXISTS:Mote::import> $<TARGET_NAME_IF_EXISTS:Mote::sfml>)
