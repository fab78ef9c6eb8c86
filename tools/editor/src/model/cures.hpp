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

/// How many have its message. Their places change with edits.
[[nodiscard]] std::ptrdiff_t countLike(const Diagnostics& diagnostics, const Diagnostic& wanted);

/// Tries the likely changes on copies, and gives the first after which the diagnostic is gone and no error is new.
/// So no message is interpreted, and a game's own effectors get cures too. The last resort for an effector
/// that does nothing is to remove it.
[[nodiscard]] std::optional<Cure> findCure(const Definition& draft, const Diagnostic& diagnostic,
                                           bool mayRemove = true);

} // namespace mote::editor
