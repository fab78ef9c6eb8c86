# Makes the target mote_downloaded_<name> of each library whose sources Mote got. Small libraries are compiled
# directly, which is quicker than their own builds, and leaves no option or target name in the game's.

set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Libraries that Mote shares with the game are built as the game says.
if(MOTE_SFML_SOURCE)
    # A game may have declared an SFML of its own, which FetchContent has then added.
    if(NOT TARGET sfml-graphics)
        block()
            if(Mote_IS_TOP_LEVEL)
                set(SFML_BUILD_AUDIO OFF)
                set(SFML_BUILD_NETWORK OFF)
            endif()
            add_subdirectory(${MOTE_SFML_SOURCE} sfml SYSTEM)
        endblock()
        if(CMAKE_RUNTIME_OUTPUT_DIRECTORY) # SFML would put its DLLs in a folder of its own.
            set_target_properties(sfml-graphics sfml-system sfml-window PROPERTIES
                RUNTIME_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
        endif()
    endif()
    add_library(mote_downloaded_SFML ALIAS sfml-graphics)
endif()

enable_language(C)
set(BUILD_SHARED_LIBS OFF)
set(BUILD_TESTING OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # Variables set here stand in for options.
set(CMAKE_UNITY_BUILD OFF)

# Does nothing unless the library was downloaded. Paths are from its folder, and sources may be patterns.
function(mote_build_download name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "INCLUDES;SOURCES;DEFINITIONS")
    if(NOT MOTE_${name}_SOURCE)
        return()
    endif()
    set(target mote_downloaded_${name})
    list(TRANSFORM arg_INCLUDES PREPEND ${MOTE_${name}_SOURCE}/)
    list(TRANSFORM arg_SOURCES PREPEND ${MOTE_${name}_SOURCE}/)
    if(arg_SOURCES)
        file(GLOB sources ${arg_SOURCES})
        add_library(${target} STATIC ${sources})
        target_compile_features(${target} PRIVATE cxx_std_20)
        target_compile_options(${target} PRIVATE -w)
        set(scope PUBLIC)
    else()
        add_library(${target} INTERFACE)
        set(scope INTERFACE)
    endif()
    target_include_directories(${target} ${scope} ${arg_INCLUDES})
    target_compile_definitions(${target} ${scope} ${arg_DEFINITIONS})
endfunction()

mote_build_download(CLI11 INCLUDES include)
mote_build_download(EIGEN INCLUDES .)
mote_build_download(FAST_FLOAT INCLUDES include)
mote_build_download(JSON INCLUDES include)
mote_build_download(STB INCLUDES .)
mote_build_download(GIF INCLUDES . SOURCES ?gif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
mote_build_download(GTEST INCLUDES googletest googletest/include googlemock googlemock/include
    SOURCES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc)
mote_build_download(HIGHWAY INCLUDES . SOURCES hwy/abort.cc hwy/targets.cc DEFINITIONS HWY_STATIC_DEFINE)
mote_build_download(IMGUI INCLUDES . misc/cpp SOURCES imgui*.cpp misc/cpp/imgui_stdlib.cpp)
mote_build_download(PUGIXML INCLUDES src SOURCES src/pugixml.cpp)
mote_build_download(RAPIDCHECK INCLUDES include extras/gtest/include SOURCES src/*.cpp src/detail/*.cpp src/gen/*.cpp
    src/gen/detail/*.cpp)
mote_build_download(WEBP INCLUDES . src SOURCES sharpyuv/*.c src/dec/*.c src/demux/*.c src/dsp/*.c src/enc/*.c
    src/mux/*.c src/utils/*.c)
mote_build_download(ZLIB INCLUDES . SOURCES adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)

if(MOTE_BOOST_SOURCE)
    if(NOT TARGET Boost::headers)
        list(APPEND BOOST_INCLUDE_LIBRARIES crc serialization signals2)
        add_subdirectory(${MOTE_BOOST_SOURCE} boost SYSTEM)
    endif()
    set(MOTE_BOOST Boost::crc Boost::signals2 Boost::serialization PARENT_SCOPE)
endif()

if(MOTE_TIFF_SOURCE)
    # With zlib's compression and the built-in ones, and no other library that happens to be installed.
    foreach(package IN ITEMS Deflate GLUT JBIG JPEG LERC LibLZMA liblzma libjpeg-turbo OpenGL WebP ZLIB ZSTD zstd)
        set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
    endforeach()
    foreach(option IN ITEMS jbig jpeg jpeg12 lerc libdeflate lzma old-jpeg pixarlog tiff-contrib tiff-cxx tiff-docs
            tiff-install tiff-tests tiff-tools webp zstd)
        set(${option} OFF)
    endforeach()
    set(zlib ON)
    set(ZLIB_FOUND TRUE)
    if(NOT TARGET ZLIB::ZLIB)
        add_library(ZLIB::ZLIB INTERFACE IMPORTED)
        target_link_libraries(ZLIB::ZLIB INTERFACE ${MOTE_ZLIB})
    endif()
    set(CMAKE_MESSAGE_LOG_LEVEL WARNING)
    add_subdirectory(${MOTE_TIFF_SOURCE} tiff SYSTEM)
    add_library(mote_downloaded_TIFF ALIAS tiff)
endif()
