find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(Threads REQUIRED)

# For the libraries that have kernels. The helpers in src/simd need vectors of a known size, which rules out SVE and RVV;
# the other targets are left out because they would cost build time and gain next to nothing.
add_library(mote_simd INTERFACE)
target_include_directories(mote_simd INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/src)
target_compile_definitions(mote_simd INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# Lets GCC keep structs of vectors in registers.
target_compile_options(mote_simd INTERFACE $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=1024>)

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
    src/value.cpp)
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
    src/system_tree.cpp)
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
target_link_libraries(mote_framework PUBLIC Boost::headers Eigen3::Eigen Threads::Threads)
mote_use_kernels(mote_framework)

if(MOTE_WITH_TBB)
    find_package(TBB 2021 REQUIRED)
    target_sources(mote_framework PRIVATE src/tbb_executor.cpp)
    target_link_libraries(mote_framework PRIVATE TBB::tbb)
    target_compile_definitions(mote_framework PUBLIC MOTE_WITH_TBB)
endif()
