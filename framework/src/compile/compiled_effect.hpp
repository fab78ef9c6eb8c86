#pragma once

#include "compile/program.hpp"
#include "definition/effect_access.hpp"
#include "mote/definition.hpp"
#include "mote/function_ref.hpp"

namespace mote::detail {

/// What the copies of an `Effect` share.
struct CompiledEffect {
    Definition definition;
    ProgramTree programs{};
    Diagnostics warnings{};
    /// If code made it of effects from files: the same tree, with those sources and with the marks of what code
    /// changed. Reloading makes the effect again from this.
    std::optional<Definition> derivation{};
};

[[nodiscard]] inline const CompiledEffect& compiledOf(const Effect& effect) noexcept {
    return *EffectAccess::compiled(effect);
}

/// An effect that remembers the sources of the definition's systems, where those may reload.
[[nodiscard]] Effect deriveEffect(Definition definition);

/// Whether it is from a file, or code has made it of effects that are.
[[nodiscard]] bool mayReload(const Effect& effect);

/// Throws `Error` if a program needs the game to provide something for which `isAvailable` is false.
void requireProvisions(const ProgramTree& programs, FunctionRef<bool(const std::string&)> isAvailable);

} // namespace mote::detail
