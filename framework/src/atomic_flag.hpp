#pragma once

#include <atomic>

namespace mote::detail {

/// A thread that sees it set also sees all that was written before. Unlike `std::atomic`, it moves with its owner.
class AtomicFlag {
public:
    AtomicFlag() = default;
    AtomicFlag(AtomicFlag&& other) noexcept : m_isSet(other.isSet()) {}
    AtomicFlag& operator=(AtomicFlag&& other) noexcept {
        m_isSet = other.isSet();
        return *this;
    }

    [[nodiscard]] bool isSet() const noexcept { return m_isSet.load(std::memory_order_acquire); }
    void set() noexcept { m_isSet.store(true, std::memory_order_release); }
    void clear() noexcept { m_isSet.store(false, std::memory_order_relaxed); }

private:
    std::atomic<bool> m_isSet = false;
};

} // namespace mote::detail
