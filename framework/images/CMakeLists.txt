mote_add_library(images src/images.cpp)
target_link_libraries(mote_images PUBLIC Mote::framework PRIVATE $<BUILD_INTERFACE:${MOTE_STB}>)
