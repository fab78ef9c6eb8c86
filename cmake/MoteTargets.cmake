# What all of Mote's own targets have in common. None of it reaches a game's targets but the language standard.

function(mote_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        COMPILE_WARNING_AS_ERROR ${MOTE_WARNINGS_AS_ERRORS}
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
    else()
        # A fused multiply-add rounds differently, and the simulation must give the same bits on every CPU.
        target_compile_options(${target} PRIVATE
            -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict) # GCC bug 105329: false alarms in std::string.
    endif()
endfunction()

# Adds sources that are compiled as one unit, which takes a fraction of the time and lets them inline each other.
# So their private names must differ. Files of kernels include themselves, and cannot be in a unit.
function(mote_add_unit target unit)
    target_sources(${target} PRIVATE ${ARGN})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${unit})
endfunction()

# A library with its headers in include/, known as Mote::<name>. The named sources are compiled one by one.
function(mote_add_library name)
    add_library(mote_${name} ${ARGN})
    add_library(Mote::${name} ALIAS mote_${name})
    target_include_directories(mote_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
    mote_configure(mote_${name})
endfunction()
