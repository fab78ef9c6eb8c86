#pragma once

#include "mote/detail/spent_trail.hpp"
#include "mote/param.hpp"
#include "mote/raw_column.hpp"

#include <algorithm>
#include <span>

namespace mote::detail {

/// Up to `most` trails of dead particles, which can be read as a `Slice` is.
class SpentColumns {
public:
    static constexpr std::size_t most = 64;

    /// `now` is the system's clock.
    SpentColumns(std::span<const SpentTrail> trails, Time now) : m_size(trails.size()) {
        for (std::size_t slot = 0; slot < m_size; ++slot) {
            for (std::size_t value = 0; value < m_columns.size(); ++value) {
                m_columns[value][slot] = trails[slot].values[value];
            }
            m_histories[slot] = &trails[slot].history;
            m_sinceDeath[slot] = static_cast<float>(toSeconds(now - trails[slot].death));
        }
    }

    [[nodiscard]] std::size_t size() const noexcept { return m_size; }

    template <Numeric T>
    [[nodiscard]] RawColumn read(Param<T> parameter, std::size_t component = 0) const {
        const int channel = ParamKey{parameter}.standardIndex + static_cast<int>(component);
        const auto value =
            static_cast<std::size_t>(std::ranges::find(SpentTrail::channels, channel) - SpentTrail::channels.begin());
        return value < m_columns.size() ? RawColumn{m_columns[value].data()} : RawColumn{nullptr, 1};
    }

    [[nodiscard]] const History* const* histories() const noexcept { return m_histories.data(); }
    /// Seconds.
    [[nodiscard]] RawColumn sinceDeath() const noexcept { return {m_sinceDeath.data()}; }

private:
    std::size_t m_size;
    std::array<std::array<float, most>, SpentTrail::channels.size()> m_columns{};
    std::array<float, most> m_sinceDeath{};
    std::array<const History*, most> m_histories{};
};

/// Visits the trails of a system's dead, the earliest death first.
template <class Visit>
void forEachSpentColumns(std::span<const SpentTrail> trails, Time now, const Visit& visit) {
    for (std::size_t first = 0; first < trails.size(); first += SpentColumns::most) {
        visit(SpentColumns{trails.subspan(first, std::min(SpentColumns::most, trails.size() - first)), now});
    }
}

} // namespace mote::detail
