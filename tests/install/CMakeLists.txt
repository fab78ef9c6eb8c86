# A game outside the checkout, which gets Mote in any of the three ways. ./check builds and runs it.
cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES CXX)

if(GAME_MOTE_URL)
    include(FetchContent)
    FetchContent_Declare(Mote GIT_REPOSITORY ${GAME_MOTE_URL} GIT_TAG main)
    FetchContent_MakeAvailable(Mote)
elseif(GAME_MOTE_FOLDER)
    add_subdirectory(${GAME_MOTE_FOLDER} _deps/mote-build) # Where FetchContent built it, to build it only once.
elseif(GAME_WITH_EDITOR)
    find_package(Mote 0.1 REQUIRED COMPONENTS editor)
else()
    find_package(Mote 0.1 REQUIRED)
endif()

add_executable(server server.cpp)
target_link_libraries(server PRIVATE Mote::Mote)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE Mote::Mote)

if(GAME_WITH_EDITOR)
    add_executable(editor editor.cpp)
    target_link_libraries(editor PRIVATE Mote::Mote Mote::editor)
endif()
