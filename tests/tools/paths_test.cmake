# Gives the program names that no single code page of Windows can spell. In CMake, so that it needs no shell.
# Usage: cmake -DMOTE=PROGRAM [-DEMULATOR=COMMAND] [-DPICTURES=EXTENSIONS] -P paths_test.cmake
cmake_minimum_required(VERSION 3.25)

function(run_mote expected_status)
    execute_process(COMMAND ${EMULATOR} ${MOTE} ${ARGN}
        RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE errors ENCODING UTF-8)
    if(NOT status EQUAL expected_status)
        message(FATAL_ERROR "mote ${ARGN} ended with ${status}: ${errors}")
    endif()
    return(PROPAGATE output errors)
endfunction()

string(REPLACE "," ";" extensions "${PICTURES}")
set(folder "Эффекты é ${PICTURES}.d")
file(REMOVE_RECURSE ${folder})
file(MAKE_DIRECTORY ${folder})

run_mote(0 dump sparks --time 0.1)
set(original "${output}")
run_mote(0 convert sparks ${folder}/火花.mote)
run_mote(0 dump ${folder}/火花.mote --time 0.1)
if(NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/${folder}/火花.mote OR NOT output STREQUAL original)
    message(FATAL_ERROR "The converted file is not the preset under the name that was given")
endif()

foreach(extension IN LISTS extensions)
    run_mote(0 render ${folder}/火花.mote -o ${folder}/火花.${extension} --size 64x64)
    if(NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/${folder}/火花.${extension})
        message(FATAL_ERROR "The ${extension} is not under the name that was given")
    endif()
endforeach()

run_mote(1 check ${folder}/無い.mote)
if(NOT errors MATCHES "${folder}/無い.mote")
    message(FATAL_ERROR "The message does not name the file: ${errors}")
endif()
