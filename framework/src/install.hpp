#pragma once

#include "node.hpp"

/// Gives systems their programs and the storage that those ask for.
namespace mote::detail {

/// Binds the tree if it was edited, carrying over the particles and the effectors' state.
/// If it does not bind, throws `Error` and changes nothing.
void bindIfStale(Node& root);

/// Fills the columns of particles that were born without them: from the defaults, and from the pose as it is now.
/// The ids are in place.
void guessStartValues(const Node& node, BatchRunner& batch);

/// Grows a pool whose capacity was worked out from the emitters, and so left no room for what the game asks.
void makeRoom(Node& node, std::size_t births);

/// Copies what an effect file would hold. `target` is left to be bound.
void copyDefinitions(Node& target, const Node& source);

/// A bound copy of a subtree's definition, with no storage: what an `Effect` holds.
[[nodiscard]] ParticleSystem makePrototype(const Node& source);

/// Makes `target` what `source` is, without the signals. If `source` is a prototype, `target` still needs a reset.
/// It does not allocate if `target` was a copy of the same effect before.
void assignTree(Node& target, const Node& source);

/// The same, but `target` keeps its signals and what was provided to it, and forgets undelivered events.
/// It remembers the signals of `source`, and gives them to whatever is restored from it.
void restoreTree(Node& target, const Node& source);

/// Writes a declared value through to the bound program, if that knows the name with the same type.
void loadUniform(Node& node, std::string_view name, const Value& value);

/// Whether it is from a file, or code has made it of effects that are.
[[nodiscard]] bool mayReload(const Effect& effect);

/// Makes what the game has changed of one system count as the effect's own.
void forgetAuthorship(Node& node);

} // namespace mote::detail
