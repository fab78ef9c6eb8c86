mote_add_library(framework src/column_kernels.cpp src/math.cpp src/range.cpp)
mote_add_unit(mote_framework stepping
    src/aligned_floats.cpp
    src/batch_runner.cpp
    src/birth_queue.cpp
    src/bounds.cpp
    src/draw_order.cpp
    src/driver.cpp
    src/interpolation.cpp
    src/lifecycle.cpp
    src/looks.cpp
    src/nursery.cpp
    src/parallel.cpp
    src/particles.cpp
    src/pose.cpp
    src/prefetch.cpp
    src/raw_batch.cpp
    src/ring.cpp
    src/seen_velocity.cpp
    src/step.cpp
    src/stepper.cpp
    src/time.cpp
    src/way.cpp
    src/workspace.cpp)
mote_add_unit(mote_framework binding
    src/analysis.cpp
    src/binder.cpp
    src/fields.cpp
    src/inspector.cpp
    src/layout.cpp
    src/look.cpp
    src/settings.cpp
    src/standard.cpp
    src/symbols.cpp
    src/value.cpp
    src/warnings.cpp)
mote_add_unit(mote_framework systems
    src/checkpoint.cpp
    src/install.cpp
    src/node.cpp
    src/particle_records.cpp
    src/redefine.cpp
    src/sampled_effect.cpp
    src/system_editing.cpp
    src/system_records.cpp
    src/system_running.cpp
    src/system_tree.cpp
    src/version_records.cpp)
mote_add_unit(mote_framework manager
    src/instance_pool.cpp
    src/mailbox.cpp
    src/manager.cpp
    src/manager_core.cpp
    src/manager_records.cpp)
mote_add_unit(mote_framework loading
    src/error.cpp
    src/files.cpp
    src/library.cpp
    src/loading.cpp
    src/spelling.cpp)
target_link_libraries(mote_framework
    PUBLIC ${MOTE_BOOST_HEADERS} ${MOTE_EIGEN} Threads::Threads
    PRIVATE $<BUILD_INTERFACE:${MOTE_FAST_FLOAT}>)
mote_use_kernels(mote_framework)

if(MOTE_WITH_TBB)
    target_sources(mote_framework PRIVATE src/tbb_executor.cpp)
    target_link_libraries(mote_framework PRIVATE TBB::tbb)
    target_compile_definitions(mote_framework PUBLIC MOTE_WITH_TBB)
endif()
