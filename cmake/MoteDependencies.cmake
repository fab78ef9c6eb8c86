# Every library that Mote stands on: the least version, its packages, and the pinned release.
# docs/installing.md has the same list for users, and scripts/lib/downloads.sh the stand-ins that test the pinned route.

include(${CMAKE_CURRENT_LIST_DIR}/MoteRequire.cmake)

set(MOTE_ABSENT "")
set(github https://github.com)

find_package(Threads REQUIRED)

# Boost's target names can be made only once, so a part of Boost that the game has cannot be completed by a download.
# boost_headers is the target of a Boost that is built from source.
set(boost_routes "")
if(NOT TARGET boost_headers)
    list(APPEND boost_routes "Boost::headers Boost::serialization")
    add_subdirectory(cmake/boost_probe)
    if(is_boost_installed)
        list(APPEND boost_routes PACKAGE "Boost 1.74 CONFIG COMPONENTS serialization")
    endif()
endif()
if(NOT TARGET Boost::headers)
    list(APPEND boost_routes CONTENT BOOST
        URL ${github}/boostorg/boost/releases/download/boost-1.88.0/boost-1.88.0-cmake.tar.xz
        SHA256 f48b48390380cfb94a629872346e3a81370dc498896f16019ade727ab72eb1ec)
endif()
mote_require(BOOST TITLE "Boost 1.74, with crc, serialization and signals2"
    APT libboost-serialization-dev BREW boost VCPKG boost-crc boost-serialization boost-signals2
    TARGETS "Boost::crc Boost::signals2 Boost::serialization" ${boost_routes})

mote_require(EIGEN TITLE "Eigen 3.4" TARGETS Eigen3::Eigen PACKAGE "Eigen3 3.4...5 NO_MODULE" "Eigen3 3.4 NO_MODULE"
    APT libeigen3-dev BREW eigen VCPKG eigen3
    URL https://gitlab.com/libeigen/eigen/-/archive/5.0.1/eigen-5.0.1.tar.gz
    SHA256 e9c326dc8c05cd1e044c71f30f1b2e34a6161a3b6ecf445d56b53ff1669e3dec)

mote_require(HIGHWAY TITLE "Highway 1.0.3" TARGETS hwy::hwy hwy PACKAGE "hwy 1.0.3 CONFIG"
    APT libhwy-dev BREW highway VCPKG highway
    URL ${github}/google/highway/archive/refs/tags/1.3.0.tar.gz
    SHA256 07b3c1ba2c1096878a85a31a5b9b3757427af963b1141ca904db2f9f4afe0bc2)

mote_require(FAST_FLOAT TITLE "fast_float 3.9" TARGETS FastFloat::fast_float HEADER fast_float/fast_float.h
    APT libfast-float-dev BREW fast_float VCPKG fast-float
    URL ${github}/fastfloat/fast_float/archive/v8.1.0.tar.gz
    SHA256 4bfabb5979716995090ce68dce83f88f99629bc17ae280eae79311c5340143e1)

mote_require(JSON TITLE "nlohmann-json 3.11" TARGETS nlohmann_json::nlohmann_json PACKAGE "nlohmann_json 3.11 CONFIG"
    APT nlohmann-json3-dev BREW nlohmann-json VCPKG nlohmann-json
    URL ${github}/nlohmann/json/archive/v3.11.3.tar.gz
    SHA256 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)

mote_require(STB TITLE stb HEADER stb_image_write.h
    APT libstb-dev VCPKG stb
    URL ${github}/nothings/stb/archive/5c205738c191bcb0abc65c4febfa9bd25ff35234.tar.gz
    SHA256 cfeab9f800961882d6d22ddf36e965523b33002f4f937de08321304c9ba72af3)

if(MOTE_WITH_TBB)
    if(NOT TARGET TBB::tbb AND NOT FETCHCONTENT_TRY_FIND_PACKAGE_MODE STREQUAL "NEVER")
        find_package(TBB 2021 CONFIG QUIET)
    endif()
    if(NOT TARGET TBB::tbb)
        message(STATUS "Mote did not find oneTBB, and so has no TbbExecutor")
        set(MOTE_WITH_TBB OFF)
    endif()
endif()

if(MOTE_WITH_SFML)
    # SFML 3 spells the component with a capital. Asking for it by number would pass over an SFML 2 in SFML_DIR.
    mote_require(SFML TITLE "SFML 2.5" TARGETS SFML::Graphics sfml-graphics
        PACKAGE "SFML CONFIG COMPONENTS Graphics" "SFML 2.5 CONFIG COMPONENTS graphics"
        APT libsfml-dev BREW sfml VCPKG sfml
        CONTENT SFML URL ${github}/SFML/SFML/archive/refs/tags/3.0.2.tar.gz
        SHA256 0034e05f95509e5d3fb81b1625713e06da7b068f210288ce3fd67106f8f46995)
endif()

if(MOTE_WITH_IMPORT)
    mote_require(PUGIXML TITLE pugixml TARGETS pugixml::pugixml PACKAGE "pugixml CONFIG"
        APT libpugixml-dev BREW pugixml VCPKG pugixml
        URL ${github}/zeux/pugixml/archive/v1.14.tar.gz
        SHA256 610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e)

    mote_require(ZLIB TITLE zlib TARGETS ZLIB::ZLIB ZLIB::ZLIBSTATIC zlibstatic PACKAGE ZLIB
        APT zlib1g-dev BREW zlib VCPKG zlib
        URL ${github}/madler/zlib/releases/download/v1.3.2/zlib-1.3.2.tar.gz
        SHA256 bb329a0a2cd0274d05519d61c667c062e06990d72e125ee2dfa8de64f0119d16)

    mote_require(TIFF TITLE "libtiff 4.5" TARGETS TIFF::TIFF TIFF::tiff PACKAGE "TIFF 4.5"
        APT libtiff-dev BREW libtiff VCPKG tiff
        URL https://download.osgeo.org/libtiff/tiff-4.7.2.tar.gz
        SHA256 672bd7d10aee4606171afb864f3570b83340f6a33e2c186dc0512f7145ffdf6a)
endif()

if(MOTE_BUILD_EDITOR)
    mote_require(IMGUI TITLE "Dear ImGui 1.86" TARGETS imgui::imgui imgui PACKAGE "imgui CONFIG" PKG_CONFIG imgui stb
        APT libimgui-dev pkg-config VCPKG imgui
        URL ${github}/ocornut/imgui/archive/v1.92.2.tar.gz
        SHA256 994aad785a0aa572538d909b923bf0a64e7bfe5ab3360d8ae0e397c6bb312c04)

    mote_require(GIF TITLE "giflib 5.1" TARGETS GIF::GIF PACKAGE "GIF 5.1"
        APT libgif-dev BREW giflib VCPKG giflib
        URL https://downloads.sourceforge.net/project/giflib/giflib-5.x/giflib-5.2.2.tar.gz
        SHA256 be7ffbd057cadebe2aa144542fd90c6838c6a083b5e8a9048b8ee3b66b29d5fb)

    mote_require(WEBP TITLE libwebp
        TARGETS "WebP::webp WebP::libwebpmux WebP::webpdemux" "webp libwebpmux webpdemux"
        PACKAGE "WebP CONFIG" PKG_CONFIG libwebp libwebpmux libwebpdemux
        APT libwebp-dev pkg-config BREW webp VCPKG libwebp
        URL https://storage.googleapis.com/downloads.webmproject.org/releases/webp/libwebp-1.6.0.tar.gz
        SHA256 e4ab7009bf0629fd11982d4c2aa83964cf244cffba7347ecd39019a9e38c4564)

    if(UNIX AND NOT APPLE)
        mote_require(X11 TITLE Xlib TARGETS X11::X11 PACKAGE X11 APT libx11-dev)
    endif()
endif()

if(MOTE_BUILD_TOOLS)
    mote_require(CLI11 TITLE "CLI11 2.1" TARGETS CLI11::CLI11 PACKAGE "CLI11 2.1 CONFIG"
        APT libcli11-dev BREW cli11 VCPKG cli11
        URL ${github}/CLIUtils/CLI11/archive/v2.6.2.tar.gz
        SHA256 c6ea6b2e5608b3ea8617999bd5f47420c71b2ebdb8dc4767c1034d1da5785711)
endif()

if(MOTE_BUILD_TESTS)
    mote_require(GTEST TITLE "GoogleTest 1.12" TARGETS GTest::gmock PACKAGE "GTest 1.12 CONFIG"
        APT libgmock-dev BREW googletest VCPKG gtest
        URL ${github}/google/googletest/archive/refs/tags/v1.16.0.tar.gz
        SHA256 78c676fc63881529bf97bf9d45948d905a66833fbfa5318ea2cd7478cb98f399)

    mote_require(RAPIDCHECK TITLE RapidCheck TARGETS rapidcheck PACKAGE "rapidcheck CONFIG"
        APT librapidcheck-dev BREW rapidcheck VCPKG rapidcheck
        URL ${github}/emil-e/rapidcheck/archive/a5724ea5b0b00147109b0605c377f1e54c353ba2.tar.gz
        SHA256 9a754942f99027c66c0aed14a684cd4a36b28ab232d9079473d427d09af57871)
endif()

if(MOTE_ABSENT)
    mote_get_absent_sources()
    add_subdirectory(cmake/downloads EXCLUDE_FROM_ALL SYSTEM)
endif()

# The public headers need no compiled part of Boost.
set(MOTE_BOOST_HEADERS ${MOTE_BOOST})
list(REMOVE_ITEM MOTE_BOOST_HEADERS Boost::serialization)
