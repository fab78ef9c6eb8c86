#pragma once

#include "node.hpp"

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

namespace mote::detail {

/// Keeps the instances of effects that have ended, to be played again.
class InstancePool {
public:
    /// It holds its effect only while in use. Otherwise two pools, or a pool and a reloader, would each keep an effect
    /// for as long as the other does.
    struct Shelf {
        std::weak_ptr<const ParticleSystem> prototype;
        std::optional<Effect> effect{};
        std::vector<std::unique_ptr<ParticleSystem>> idle{}; ///< Has room for those in use too.
        std::size_t inUse = 0;
        /// The effect, bound with the parameters that some overrides declare, by a hash of their names.
        std::unordered_map<std::uint64_t, ParticleSystem> variants{};

        void lend(const Effect& lent) noexcept;
        void receive() noexcept;
    };

    struct Instance {
        std::unique_ptr<ParticleSystem> system;
        Shelf* shelf = nullptr;
    };

    /// A copy of the effect's definition, with nothing left of its last play. It still needs a reset.
    /// It is a copy of the shelf's variant instead, if there is one of that hash.
    [[nodiscard]] Instance take(const Effect& effect, std::uint64_t variant = 0);
    /// Moves a running instance to another effect, which replaces its own for good.
    void redefine(Instance& instance, const Effect& effect);
    /// Files an instance under the effect that it has become a copy of.
    void move(Instance& instance, const Effect& effect);
    static void giveBack(Instance instance) noexcept;
    void trim();

private:
    /// With room for one more instance.
    [[nodiscard]] Shelf& claim(const Effect& effect);

    std::unordered_map<const ParticleSystem*, Shelf> m_shelves;
};

} // namespace mote::detail
