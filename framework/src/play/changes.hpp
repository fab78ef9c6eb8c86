#pragma once

#include "play/system.hpp"

/// How a change by the game takes effect. A caller makes any number of changes, and then applies them.
namespace mote::detail {

/// Compiles the edited systems of the tree, carries their particles over, and runs time 0 again wherever a system has
/// not advanced. If the tree is not valid, or an effector throws, the root keeps that as its `failure`.
void applyChanges(System& system);

/// If the root has a `failure`, tries again, and throws if that fails too.
void requireValid(System& root);

/// Requires a valid tree and ends its start, for an act after which time 0 cannot be run again.
void commit(System& system);

/// Changes that are still to be applied. They throw `Error` for a wrong argument.
void declareParameter(System& system, Parameter parameter);
void setParameter(System& system, std::string_view name, const Value& value);
/// Gives a tree a new definition, which has passed `validate`. Children of the same name go on running.
void replaceDefinition(System& system, Definition definition);
/// Puts a system there with no travel.
void setPose(System& system, const Pose& pose);

/// Takes a root from the version `before` of its effect to `after`, keeping what the game has changed, and applies
/// that. `running` is its definition. Throws `Error`, and changes nothing, if the result is not valid.
void redefine(System& root, Definition running, const Definition& before, const Effect& after);

} // namespace mote::detail
