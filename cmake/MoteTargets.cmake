# What all of Mote's own targets have in common. None of it reaches a game's targets but the language standard.

if(PROJECT_IS_TOP_LEVEL)
    # Not in a game's build, which may want Mote's DLLs beside its own program.
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

function(mote_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${MOTE_WARNINGS_AS_ERRORS})
    # A fused multiply-add rounds differently, and the simulation must give the same bits on every CPU.
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8 /bigobj /permissive-
            $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        target_compile_options(${target} PRIVATE
            -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX)
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC bug 54412: on Windows it does not align the stack for the AVX registers that it spills.
        target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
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
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.hpp)
    target_sources(mote_${name} PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${headers})
    target_include_directories(mote_${name} PRIVATE src)
    set_target_properties(mote_${name} PROPERTIES
        EXPORT_NAME ${name}
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        WINDOWS_EXPORT_ALL_SYMBOLS ON)
    mote_configure(mote_${name})
    set_property(GLOBAL APPEND PROPERTY MOTE_LIBRARIES mote_${name})
endfunction()

# Gives a library Highway and the helpers for kernels, which are not installed.
function(mote_use_kernels target)
    find_package(hwy 1.0.3 REQUIRED)
    target_link_libraries(${target} PRIVATE hwy::hwy $<BUILD_INTERFACE:mote_simd>)
endfunction()
