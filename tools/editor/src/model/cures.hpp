#pragma once

#include "model/place.hpp"

namespace mote::editor {

/// A small change that ends an error or a warning.
struct Cure {
    std::string label; ///< "Add Motion"
    Definition cured;  ///< The whole draft afterwards.
};

/// The draft's errors, or its warnings if it has none.
[[nodiscard]] Diagnostics diagnosticsOf(const Definition& draft);

/// Tries the likely changes on copies, and gives the first after which the diagnostic is gone and no error is new.
/// So no message is interpreted, and a game's own effectors get cures too.
[[nodiscard]] std::optional<Cure> findCure(const Definition& draft, const Diagnostic& diagnostic);

/// Adds the effector, with whatever else it needs to show: a style for a `Trail`, a `Motion` for a force, a floor to
/// hit. Returns its place.
Place addWorkingEffector(Definition& root, const Place& place, Effector effector);
/// Adds a new system, as sprites even where its parent is a band.
Place addWorkingChild(Definition& root, const Place& place, Definition child);
/// Gives a system whose style has been changed what that needs: a `Trail`, or a beam's target.
void completeStyle(Definition& root, const Place& place);

} // namespace mote::editor
