#pragma once

#include "play/system.hpp"

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

namespace mote::detail {

/// Keeps the systems of plays that have ended, to play their effects again.
class SystemPool {
public:
    /// The systems of one effect. It holds that only while one is in use. Otherwise two pools, or a pool and a
    /// reloader, would each keep an effect for as long as the other does.
    struct Bucket {
        std::weak_ptr<const void> identity;
        std::uint64_t nextSeat = 0; ///< For `System::seat`.
        std::optional<Effect> effect{};
        std::vector<std::unique_ptr<ParticleSystem>> idle{}; ///< Has room for those in use too.
        std::size_t inUse = 0;
        /// The effect as compiled for some overrides, by a hash of their names.
        std::unordered_map<std::uint64_t, Effect> variants{};
        std::vector<PageSupply> pages{}; ///< One for each system of the tree, parents first.

        void lend(const Effect& lent) noexcept;
        void receive() noexcept;
    };

    struct Loan {
        std::unique_ptr<ParticleSystem> system;
        Bucket* bucket = nullptr;
    };

    /// A fresh play of the effect, or of its variant of that hash if there is one. Time 0 is still to be run.
    [[nodiscard]] Loan take(const Effect& effect, std::uint64_t seed, std::uint64_t variant = 0);
    /// Makes a running system a copy of another effect, which replaces its own for good.
    void redefine(Loan& loan, const Effect& effect);
    /// Files a system under the effect that it has become a copy of.
    void move(Loan& loan, const Effect& effect);
    static void giveBack(Loan loan) noexcept;
    void trim();

private:
    /// With room for one more system.
    [[nodiscard]] Bucket& bucketOf(const Effect& effect);

    std::unordered_map<const CompiledEffect*, Bucket> m_buckets;
    std::uint64_t m_bucketsMade = 0;
    std::size_t m_nextSweep = 0; ///< The number of buckets at which those of forgotten effects are removed.
};

} // namespace mote::detail
