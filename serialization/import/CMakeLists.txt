find_package(pugixml REQUIRED)

mote_add_library(import
    import.cpp
    pex.cpp
    pex_fields.cpp)
target_link_libraries(mote_import PUBLIC Mote::serialization PRIVATE pugixml::pugixml)
target_compile_definitions(mote_import PUBLIC MOTE_WITH_IMPORT)
