#pragma once

#include "mote/error.hpp"

#include <memory>
#include <string>

namespace mote {

struct Definition;
class ParticleSystem;

namespace detail {
struct CompiledEffect;
struct EffectAccess;
struct Origin;
} // namespace detail

/// A `Definition` that has been checked and compiled, ready to be played. It never changes, copies are cheap, and any
/// thread may use one.
class Effect {
public:
    /// Throws `Error`, with every problem, if the definition is not valid.
    explicit Effect(Definition definition);
    /// Takes a system's definition. If the system or a child was made from a file's effect, hot reloading
    /// applies what code has changed to each new version of that file.
    explicit Effect(const ParticleSystem& system);

    /// To change an effect, copy this, edit the copy, and make a new `Effect`.
    [[nodiscard]] const Definition& definition() const noexcept;
    [[nodiscard]] const std::string& name() const noexcept;
    /// What is valid but does nothing, with the cure for each. Loading a file reports these.
    [[nodiscard]] Diagnostics warnings() const;

    /// Whether both are copies of one `Effect`.
    friend bool operator==(const Effect&, const Effect&) = default;

private:
    friend struct detail::EffectAccess;

    Effect() = default;

    std::shared_ptr<const detail::CompiledEffect> m_compiled;
    std::shared_ptr<const detail::Origin> m_origin;
};

} // namespace mote
