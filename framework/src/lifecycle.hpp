#pragma once

#include "node.hpp"

/// Starting, stopping and resetting whole trees.
namespace mote::detail {

struct HandEmission;

/// Binds the tree and runs time 0 wherever that is due.
void prepare(Node& root);
/// The same for a look at `node`, which is shown as it last ran if an edit does not bind.
void prepareToLook(Node& node);
/// Prepares the tree for an act after which time 0 cannot be run again. Returns the root.
Node& commit(Node& node);
/// The same for a root that is prepared.
void markAdvanced(Node& root);
/// Binds any edits, and returns whether they were valid.
bool bindIfValid(Node& root);
/// Takes note of a change that time 0 may depend on.
void touch(Node& node);
/// Takes note of a change that needs binding.
void markEdited(Node& node);

/// Throws `Error` for a child.
void requireRoot(const Node& node, const char* act);
void emitByHand(Node& node, HandEmission& emission);

void resetTree(Node& node);
void startTree(Node& node);
void stopTree(Node& node);
void clearTree(Node& node);
/// Recomputes the transforms of a subtree from its poses, as they are before any pending move.
void refreshWorld(Node& node);

[[nodiscard]] Counts countsOf(const Node& node);
[[nodiscard]] bool isEmitting(const Node& node);
[[nodiscard]] bool isFinished(const Node& node);

/// Runs something that calls effectors. If one throws, the half-stepped particles go.
template <class Action>
void guardEffectors(Node& root, const Action& action) {
    try {
        action();
    } catch (...) {
        clearTree(root);
        throw;
    }
}

} // namespace mote::detail
