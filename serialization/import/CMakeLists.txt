mote_add_library(import)
mote_add_unit(mote_import text_formats
    src/blend_factor.cpp
    src/designer.cpp
    src/embedded_image.cpp
    src/gdx_atlas.cpp
    src/gdx_effect.cpp
    src/gdx_emission.cpp
    src/gdx_file.cpp
    src/gdx_sprites.cpp
    src/import.cpp
    src/properties.cpp
    src/sprite_set.cpp
    src/text_lines.cpp
    src/tiff.cpp
    src/xml_formats.cpp)
mote_add_unit(mote_import json_formats
    src/atlas.cpp
    src/config.cpp
    src/json_atlas.cpp
    src/picture_finder.cpp
    src/pixi_effect.cpp
    src/pixi_file.cpp
    src/pixi_path.cpp)
target_link_libraries(mote_import
    PUBLIC Mote::serialization
    PRIVATE $<BUILD_INTERFACE:mote_json> ${MOTE_BOOST} ${MOTE_PUGIXML} ${MOTE_TIFF} ${MOTE_ZLIB})
target_compile_definitions(mote_import PUBLIC MOTE_WITH_IMPORT)
