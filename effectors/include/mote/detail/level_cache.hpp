#pragma once

#include <atomic>

namespace mote::detail {

class LevelIndex;

/// Holds what has been worked out about one `Colliders`. A copy works it out anew. Any thread may use it.
class LevelCache {
public:
    LevelCache() = default;
    LevelCache(const LevelCache& /*other*/) noexcept {}
    LevelCache& operator=(const LevelCache& other) noexcept;
    ~LevelCache();

    /// It is made when first asked for.
    [[nodiscard]] LevelIndex& index() const;

private:
    mutable std::atomic<LevelIndex*> m_index = nullptr; ///< Owned.
};

} // namespace mote::detail
