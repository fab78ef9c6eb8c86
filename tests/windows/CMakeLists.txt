# The framework and the effectors as DLLs, with a program that links them, cross-compiled by MinGW.
cmake_minimum_required(VERSION 3.25)
project(MoteForWindows VERSION 0.0.0 LANGUAGES CXX)

# Debian has no Windows builds of the dependencies, but their headers are enough. Links to them keep the rest of
# /usr/include out of reach, and an empty package of each name answers find_package.
function(add_headers package target folder)
    cmake_path(GET folder FILENAME name)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
    file(CREATE_LINK ${folder} ${PROJECT_BINARY_DIR}/include/${name} SYMBOLIC)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${PROJECT_BINARY_DIR}/include)
    file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}Config.cmake "")
    file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}ConfigVersion.cmake "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
endfunction()

add_headers(Boost Boost::headers /usr/include/boost)
add_headers(Eigen3 Eigen3::Eigen /usr/include/eigen3/Eigen)
add_headers(hwy hwy::hwy /usr/include/hwy)
target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC NDEBUG) # So it needs no library.

set(BUILD_SHARED_LIBS ON)
set(MOTE_WARNINGS_AS_ERRORS ON)
include(../../cmake/MoteTargets.cmake)
add_subdirectory(../../framework framework)
add_subdirectory(../../effectors effectors)

add_executable(burst burst.cpp)
target_link_libraries(burst PRIVATE Mote::effectors)
