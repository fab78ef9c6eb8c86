# A game in the shape of SFML's CMake template, with Mote added. Copy this folder, and set MOTE_REPOSITORY.
cmake_minimum_required(VERSION 3.28)
project(Game LANGUAGES CXX)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
set(MOTE_REPOSITORY ${CMAKE_CURRENT_SOURCE_DIR}/../.. CACHE STRING "The URL or the folder of Mote's git repository")

include(FetchContent)
FetchContent_Declare(SFML GIT_REPOSITORY https://github.com/SFML/SFML.git GIT_TAG 3.0.2 GIT_SHALLOW ON EXCLUDE_FROM_ALL SYSTEM)
FetchContent_MakeAvailable(SFML)

# After SFML and the game's other libraries, so that Mote uses those.
FetchContent_Declare(Mote GIT_REPOSITORY ${MOTE_REPOSITORY} GIT_TAG main EXCLUDE_FROM_ALL SYSTEM)
FetchContent_MakeAvailable(Mote)

add_executable(game src/main.cpp)
target_link_libraries(game PRIVATE SFML::Graphics)
target_link_libraries(game PRIVATE Mote::Mote)
