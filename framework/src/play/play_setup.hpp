#pragma once

#include "mote/manager.hpp"
#include "play/system_pool.hpp"

/// Starts one play as the game has asked for it. Each throws `Error` for a wrong option or override.
namespace mote::detail {

/// Fills `loan`, which the caller gives back if this throws.
void startSystem(SystemPool& pool, SystemPool::Loan& loan, const Effect& effect, std::uint64_t seed,
                 const PlayOptions& options, std::initializer_list<Override> overrides,
                 const Surroundings& surroundings, float quality);
[[nodiscard]] SampledEffect startSampled(const Effect& effect, std::uint64_t seed, const PlayOptions& options);

} // namespace mote::detail
