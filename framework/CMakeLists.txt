mote_add_library(framework
    src/base/column_kernels.cpp
    src/base/math.cpp
    src/formula/run_formula.cpp
    src/play/light_sums.cpp
    src/step/range.cpp
    src/step/world_forces.cpp)
mote_add_unit(mote_framework definition
    src/base/column_allocator.cpp
    src/base/epoch.cpp
    src/base/error.cpp
    src/base/files.cpp
    src/base/parallel.cpp
    src/base/path.cpp
    src/base/pose.cpp
    src/base/spelling.cpp
    src/base/time.cpp
    src/base/value.cpp
    src/definition/assets.cpp
    src/definition/definition.cpp
    src/definition/field_survey.cpp
    src/definition/fields.cpp
    src/definition/library.cpp
    src/definition/loading.cpp
    src/definition/look.cpp
    src/definition/material.cpp
    src/definition/merge.cpp
    src/definition/parameters.cpp
    src/definition/settings.cpp
    src/definition/standard.cpp
    src/definition/validation.cpp)
mote_add_unit(mote_framework sprites
    src/sprites/built_in_sprites.cpp
    src/sprites/painters.cpp
    src/sprites/tiling_noise.cpp)
mote_add_unit(mote_framework formula
    src/formula/assembler.cpp
    src/formula/compile_formula.cpp
    src/formula/functions.cpp
    src/formula/syntax.cpp)
mote_add_unit(mote_framework compile
    src/compile/analysis.cpp
    src/compile/capacity.cpp
    src/compile/compiled_effect.cpp
    src/compile/compiler.cpp
    src/compile/cosmetics.cpp
    src/compile/drawing.cpp
    src/compile/formulas.cpp
    src/compile/layout.cpp
    src/compile/names.cpp
    src/compile/order.cpp
    src/compile/plans.cpp
    src/compile/sharing.cpp
    src/compile/symbols.cpp
    src/compile/warnings.cpp)
mote_add_unit(mote_framework step
    src/instance/instance.cpp
    src/instance/mailbox.cpp
    src/instance/page.cpp
    src/instance/ring.cpp
    src/instance/status.cpp
    src/instance/uniforms.cpp
    src/step/batch_events.cpp
    src/step/batch_inputs.cpp
    src/step/batch_runner.cpp
    src/step/birth_places.cpp
    src/step/birth_queue.cpp
    src/step/driver.cpp
    src/step/emitter_motion.cpp
    src/step/event_delivery.cpp
    src/step/hooks.cpp
    src/step/lifecycle.cpp
    src/step/living.cpp
    src/step/migration.cpp
    src/step/neighbors.cpp
    src/step/prefetch.cpp
    src/step/raw_batch.cpp
    src/step/schedule.cpp
    src/step/seen_velocity.cpp
    src/step/spawner.cpp
    src/step/stepper.cpp
    src/step/thinning.cpp
    src/step/uniform_values.cpp
    src/step/workspace.cpp)
mote_add_unit(mote_framework play
    src/play/bounds.cpp
    src/play/changes.cpp
    src/play/copying.cpp
    src/play/draw_order.cpp
    src/play/drawing.cpp
    src/play/light.cpp
    src/play/manager.cpp
    src/play/manager_budget.cpp
    src/play/manager_core.cpp
    src/play/manager_events.cpp
    src/play/manager_forces.cpp
    src/play/manager_update.cpp
    src/play/particles.cpp
    src/play/play_prefetch.cpp
    src/play/play_setup.cpp
    src/play/ribbon_heads.cpp
    src/play/sampled_effect.cpp
    src/play/sight.cpp
    src/play/step_order.cpp
    src/play/system.cpp
    src/play/system_editing.cpp
    src/play/system_pool.cpp
    src/play/system_running.cpp
    src/play/system_tree.cpp)
mote_add_unit(mote_framework state
    src/state/checkpoint.cpp
    src/state/checksum.cpp
    src/state/definition_records.cpp
    src/state/manager_records.cpp
    src/state/gameplay_records.cpp
    src/state/particle_records.cpp
    src/state/record_names.cpp
    src/state/system_records.cpp
    src/state/version_records.cpp)
target_link_libraries(mote_framework
    PUBLIC ${MOTE_BOOST_HEADERS} ${MOTE_EIGEN} Threads::Threads
    PRIVATE $<BUILD_INTERFACE:${MOTE_FAST_FLOAT}>)
mote_use_kernels(mote_framework)

if(MOTE_WITH_TBB)
    target_sources(mote_framework PRIVATE src/base/tbb_executor.cpp)
    target_link_libraries(mote_framework PRIVATE TBB::tbb)
    target_compile_definitions(mote_framework PUBLIC MOTE_WITH_TBB)
endif()
