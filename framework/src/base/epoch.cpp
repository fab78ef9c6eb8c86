#include "mote/detail/epoch.hpp"

#include <atomic>

namespace mote::detail {
namespace {

std::atomic<std::uint64_t>& epochCounter() noexcept {
    static std::atomic<std::uint64_t> count = 1;
    return count;
}

} // namespace

std::uint64_t epoch() noexcept {
    return epochCounter().load();
}

void beginEpoch() noexcept {
    ++epochCounter();
}

} // namespace mote::detail
