#pragma once

// All of Mote but <mote/archive.hpp> and <mote/editor.hpp>. It brings in Eigen and Boost.Signals2, so a file that only
// plays and draws effects compiles much sooner with <mote/sfml.hpp>.

#include "mote/batch.hpp"
#include "mote/built_in_sprites.hpp"
#include "mote/checkpoint.hpp"
#include "mote/default_library.hpp"
#include "mote/draw_list.hpp"
#include "mote/draw_order.hpp"
#include "mote/effectors.hpp"
#include "mote/effectors/lambda.hpp"
#include "mote/executor.hpp"
#include "mote/images.hpp"
#include "mote/manager.hpp"
#include "mote/math.hpp"
#include "mote/neighbors.hpp"
#include "mote/recipe.hpp"
#include "mote/signals.hpp"
#include "mote/step.hpp"
#include "mote/texture_cache.hpp"

#ifdef MOTE_WITH_IMPORT
#include "mote/import.hpp"
#endif

#ifdef MOTE_WITH_TBB
#include "mote/tbb_executor.hpp"
#endif

#ifdef MOTE_WITH_SFML
#include "mote/disintegration.hpp"
#include "mote/sfml_manager.hpp"
#include "mote/vertex_batch.hpp"
#endif
