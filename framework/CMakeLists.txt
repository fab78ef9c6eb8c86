find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(hwy 1.0.3 REQUIRED)
find_package(Threads REQUIRED)

# For the libraries that have kernels. The helpers in src/simd need vectors of a known size, which rules out SVE and RVV;
# the other targets are left out because they would cost build time and gain next to nothing.
add_library(mote_simd INTERFACE)
target_include_directories(mote_simd INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/src)
target_link_libraries(mote_simd INTERFACE hwy::hwy)
target_compile_definitions(mote_simd INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# Lets GCC keep structs of vectors in registers.
target_compile_options(mote_simd INTERFACE $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=1024>)

mote_add_library(framework
    analysis.cpp
    batch_runner.cpp
    binder.cpp
    birth_queue.cpp
    bounds.cpp
    checkpoint.cpp
    column_kernels.cpp
    draw_order.cpp
    driver.cpp
    error.cpp
    fields.cpp
    files.cpp
    inspector.cpp
    install.cpp
    instance_pool.cpp
    interpolation.cpp
    layout.cpp
    library.cpp
    lifecycle.cpp
    look.cpp
    mailbox.cpp
    manager.cpp
    manager_core.cpp
    manager_records.cpp
    math.cpp
    node.cpp
    nursery.cpp
    parallel.cpp
    particles.cpp
    pose.cpp
    range.cpp
    raw_batch.cpp
    ring.cpp
    sampled_effect.cpp
    settings.cpp
    spelling.cpp
    standard.cpp
    step.cpp
    stepper.cpp
    symbols.cpp
    system_editing.cpp
    system_records.cpp
    system_running.cpp
    system_tree.cpp
    time.cpp
    value.cpp
    way.cpp
    workspace.cpp)
target_link_libraries(mote_framework PUBLIC Boost::headers Eigen3::Eigen Threads::Threads PRIVATE mote_simd)

if(MOTE_WITH_TBB)
    find_package(TBB 2021 REQUIRED)
    target_sources(mote_framework PRIVATE src/tbb_executor.cpp)
    target_link_libraries(mote_framework PRIVATE TBB::tbb)
    target_compile_definitions(mote_framework PUBLIC MOTE_WITH_TBB)
endif()
