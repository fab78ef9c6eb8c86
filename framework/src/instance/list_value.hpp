#pragma once

#include <memory>
#include <span>
#include <vector>

namespace mote::detail {

/// What a `ListState` holds: floats of its own, or ones that it shares with other plays until it changes them.
class ListValue {
public:
    [[nodiscard]] std::span<const float> floats() const noexcept { return m_shared ? *m_shared : m_own; }

    [[nodiscard]] std::vector<float>& own() {
        if (m_shared) {
            m_own = *m_shared;
            m_shared.reset();
        }
        return m_own;
    }

    void share(std::shared_ptr<const std::vector<float>> floats) noexcept {
        m_own.clear();
        m_shared = std::move(floats);
    }

    void clear() noexcept { share(nullptr); }

private:
    std::vector<float> m_own;
    std::shared_ptr<const std::vector<float>> m_shared;
};

} // namespace mote::detail
