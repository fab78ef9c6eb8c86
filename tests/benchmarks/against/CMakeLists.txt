# Builds the timing program against the Mote in MOTE_SOURCE, which may be an earlier release.
cmake_minimum_required(VERSION 3.25)
project(MoteTimes CXX)

set(CMAKE_CXX_STANDARD 20)
set(MOTE_WITH_IMPORT OFF CACHE BOOL "")
add_subdirectory(${MOTE_SOURCE} mote EXCLUDE_FROM_ALL)
include(times.cmake)
