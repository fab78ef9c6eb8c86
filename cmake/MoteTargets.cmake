# What all of Mote's own targets have in common. None of it reaches a game's targets but the language standard.

if(MOTE_OPTIMIZE_DEBUG AND MSVC)
    # These do not go with /O2. The variable is this folder's own copy, and without them the compiler does not optimise.
    string(REGEX REPLACE "[-/](RTC[1csu]+|Od|Ob0)" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")
    set(CMAKE_MSVC_RUNTIME_CHECKS "")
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
            -fno-fast-math -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
        if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
            target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse) # The x87 unit keeps extra digits.
        endif()
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^13[.]")
        # It warns of every reference that comes through a temporary view.
        target_compile_options(${target} PRIVATE -Wno-dangling-reference)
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
        POSITION_INDEPENDENT_CODE ON
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        WINDOWS_EXPORT_ALL_SYMBOLS ON)
    mote_configure(mote_${name})
    # Otherwise GCC inlines no public function of position-independent code.
    target_compile_options(mote_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    set_property(GLOBAL APPEND PROPERTY MOTE_LIBRARIES mote_${name})
endfunction()

# Gives a library Highway and the helpers for kernels, which are not installed.
function(mote_use_kernels target)
    target_link_libraries(${target} PRIVATE ${MOTE_HIGHWAY} $<BUILD_INTERFACE:mote_kernels>)
    # Lets GCC keep structs of vectors in registers.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=1024>)
    if(MOTE_OPTIMIZE_DEBUG)
        target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O2>)
    endif()
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[^ ]*undefined")
        # Highway then forces no inlining. With it, and a check on each access, Clang takes ten minutes over one file.
        target_compile_options(${target} PRIVATE -U__OPTIMIZE__)
    endif()
endfunction()

# Labels a test that needs an OpenGL driver. Mesa leaks as it is unloaded, from code that no suppression can name.
function(mote_needs_opengl test)
    set_property(TEST ${test} APPEND PROPERTY LABELS opengl)
    set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endfunction()
