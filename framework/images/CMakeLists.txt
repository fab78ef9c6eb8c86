find_path(MOTE_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb CMAKE_FIND_ROOT_PATH_BOTH REQUIRED)

mote_add_library(images src/images.cpp)
target_link_libraries(mote_images PUBLIC Mote::framework)
target_include_directories(mote_images SYSTEM PRIVATE ${MOTE_STB_INCLUDE_DIR})
