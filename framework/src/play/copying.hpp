#pragma once

#include "play/system.hpp"

/// Makes one tree a copy of an effect or of another tree. None of these allocates if the target was such a copy before.
namespace mote::detail {

/// A fresh play of the effect, which shares its definition and its programs. Time 0 is still to be run.
void instantiate(System& target, const Effect& effect, std::uint64_t seed);

/// `target` is new. It gets all but the signals.
void cloneTree(System& target, const System& source);

/// `target` keeps its signals and what was provided to it, and forgets undelivered events. It remembers the signals of
/// `source`, and gives them to whatever is restored from it.
void restoreTree(System& target, const System& source);

} // namespace mote::detail
