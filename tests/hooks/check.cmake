# Builds mistakes.cpp, and passes if each mistake gives exactly one error, which says what to write.
# Usage: cmake -DBUILD=FOLDER -DCONFIG=NAME -P check.cmake
cmake_minimum_required(VERSION 3.25)

set(sentences
    "this type needs a public name"
    "a subclass needs a name of its own"
    "write void update[(]mote::Batch&[)] const([^,]|$)" # Not the sentence of the effector with no hook.
    "write void initialize[(]mote::Batch&[)] const"
    "write void endStep[(]mote::Step&[)] const"
    "hooks are spelled prepare"
    "this effector has no hook"
    "pass the subclass itself")

set(ENV{LC_ALL} C) # Errors in English.
execute_process(COMMAND ${CMAKE_COMMAND} --build ${BUILD} --config "${CONFIG}" --target mote_hook_mistakes
    OUTPUT_VARIABLE output ERROR_VARIABLE output)

string(REPLACE ";" "," lines "${output}")
string(REGEX MATCHALL "[:)] error[ :][^\n]*" errors "${lines}")
foreach(sentence IN LISTS sentences)
    if(NOT errors MATCHES "${sentence}")
        message(FATAL_ERROR "No error says \"${sentence}\":\n${output}")
    endif()
endforeach()

list(LENGTH sentences wanted)
list(LENGTH errors found)
if(NOT found EQUAL wanted)
    message(FATAL_ERROR "${wanted} mistakes gave ${found} errors:\n${output}")
endif()
