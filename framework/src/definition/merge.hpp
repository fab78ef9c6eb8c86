#pragma once

#include "mote/definition.hpp"

namespace mote::detail {

/// Takes `running`, which the game has made of an effect's version `before`, to the version `after`, and keeps the
/// game's changes. Of `before` it needs only the names, the settings and the types of the effectors.
void merge(Definition& running, const Definition& before, const Definition& after);

/// Makes all that the game has changed in a tree count as the effect's own, and numbers the effectors anew.
void forgetProvenance(Definition& root);

} // namespace mote::detail
