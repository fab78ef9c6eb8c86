#pragma once

#include "mote/particle_system.hpp"

#include <memory>

namespace mote {

namespace detail {
struct Origin;
} // namespace detail

/// An immutable, validated definition. Copies are cheap, and any thread may use one.
/// To change one, make a `ParticleSystem` from it, edit that, and make a new `Effect`. If the first, or a child
/// that was added, came from a file, hot reloading applies the changes to each new version of that.
class Effect {
public:
    /// Takes the settings, parameters, effectors and children, but no particles. Throws `Error` if they do not bind.
    explicit Effect(const ParticleSystem& system);

    [[nodiscard]] const std::string& name() const noexcept;
    /// What is valid but does nothing, with the cure for each. Loading a file reports these.
    [[nodiscard]] Diagnostics warnings() const;

    /// Whether both are copies of one `Effect`.
    friend bool operator==(const Effect&, const Effect&) = default;

private:
    friend struct detail::NodeAccess;

    std::shared_ptr<const ParticleSystem> m_prototype;
    std::shared_ptr<const detail::Origin> m_origin;
};

} // namespace mote
