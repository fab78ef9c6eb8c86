#pragma once

#include <cstdint>

namespace mote::detail {

/// A number that grows whenever the game has had a chance to change what it provides: before each update of any
/// system or manager. So what is worked out from a provided thing needs checking only once for each value.
[[nodiscard]] std::uint64_t epoch() noexcept;
void beginEpoch() noexcept;

} // namespace mote::detail
