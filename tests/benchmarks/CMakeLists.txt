find_package(OpenGL REQUIRED)
find_package(OpenSceneGraph 3.6 REQUIRED COMPONENTS osgParticle)

add_executable(mote_bench osg_fountains.cpp)
mote_add_unit(mote_bench workloads
    battle.cpp
    contest.cpp
    effector_costs.cpp
    fountains.cpp
    gameplay.cpp
    loading.cpp
    main.cpp
    materials.cpp
    plot.cpp
    scaling.cpp
    small_effects.cpp
    time_travel.cpp
    whole_frames.cpp)
mote_configure(mote_bench)
target_compile_definitions(mote_bench PRIVATE
    MOTE_BATTLE="${CMAKE_CURRENT_SOURCE_DIR}/battle" MOTE_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
target_include_directories(mote_bench PRIVATE ../support)
target_include_directories(mote_bench SYSTEM PRIVATE ${OPENSCENEGRAPH_INCLUDE_DIRS})
target_link_libraries(mote_bench PRIVATE Mote::Mote ${MOTE_JSON} OpenGL::GL ${OPENSCENEGRAPH_LIBRARIES})
# So that the program's versions of two of osgParticle's functions replace the library's.
set_target_properties(mote_bench PROPERTIES ENABLE_EXPORTS ON)

include(against/times.cmake)
mote_configure(mote_times)
