# Requires two made-up libraries, whose releases are files in WORK, and says where each came from.
cmake_minimum_required(VERSION 3.25)
project(Requirer LANGUAGES NONE)

set(MOTE_DOWNLOAD_DIR ${WORK}/downloads)
option(MOTE_DOWNLOAD "" ON)
include(../../../cmake/MoteRequire.cmake)

if(ADD_ASH)
    add_library(ash INTERFACE)
endif()
mote_require(ASH TITLE "Ash 2" TARGETS ash::ash ash PACKAGE "ash CONFIG" APT libash-dev BREW ash VCPKG ash-port
    URL file://${WORK}/ash.tar SHA256 ${SHA256})
mote_require(SOOT TITLE Soot HEADER soot.h APT libsoot-dev VCPKG soot-port URL file://${WORK}/soot.tar SHA256 ${SHA256})
mote_get_absent_sources()

foreach(name IN ITEMS ASH SOOT)
    if(EXISTS "${MOTE_${name}_SOURCE}/source.txt")
        message("${name} is built from source")
    else()
        message("${name} is ${MOTE_${name}}.")
    endif()
endforeach()
