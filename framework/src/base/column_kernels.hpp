#pragma once

#include "mote/raw_column.hpp"
#include "mote/time.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>

/// The loops that the framework itself runs over columns. All may run on into the padding.
namespace mote::detail {

/// The columns that every particle has. Integers are kept as the bits of floats.
namespace column {
enum : std::uint8_t { normalizedAge, birthHigh, birthLow, idHigh, idLow, fixedCount };
}

/// The normalized age that marks a hole, and the greatest of a living particle.
inline constexpr float hole = 1;
inline constexpr float lastInstant = 0x1.fffffep-1f;

constexpr std::size_t padded(std::size_t count) {
    return (count + columnAlignment - 1) / columnAlignment * columnAlignment;
}

/// An instant as its low 24 bits and the 32 above, which subtract and convert exactly in float lanes.
/// Differences hold up to 2^55 ticks, or 1.6 years.
struct SplitTime {
    float high;
    float low;

    static SplitTime of(Time time) {
        const auto ticks = static_cast<std::uint64_t>(time.count());
        return {std::bit_cast<float>(static_cast<std::uint32_t>(ticks >> 24U)), static_cast<float>(ticks & 0xffffffU)};
    }

    [[nodiscard]] Time until(Time later) const {
        const SplitTime end = of(later);
        const auto highs =
            static_cast<std::int32_t>(std::bit_cast<std::uint32_t>(end.high) - std::bit_cast<std::uint32_t>(high));
        return Time{std::int64_t{highs} * 0x1000000 + static_cast<std::int64_t>(end.low - low)};
    }
};

/// Rounds as `ageColumns` does.
inline float ageInSeconds(Time age) {
    return static_cast<float>(age.count()) / static_cast<float>(Time::period::den);
}

inline std::uint64_t joinId(float high, float low) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32U | std::bit_cast<std::uint32_t>(low);
}

inline void splitId(std::uint64_t id, float& high, float& low) {
    high = std::bit_cast<float>(static_cast<std::uint32_t>(id >> 32U));
    low = std::bit_cast<float>(static_cast<std::uint32_t>(id));
}

/// Among exactly `count` slots, which need not be aligned.
inline std::size_t countLiving(const float* normalizedAge, std::size_t count) {
    std::uint32_t living = 0; // As wide as a float, so that the loop is vectorised.
    for (std::size_t slot = 0; slot < count; ++slot) {
        living += normalizedAge[slot] < hole ? 1U : 0U;
    }
    return living;
}

struct Ageing {
    const float* const* columns; ///< The fixed ones.
    std::size_t first;           ///< The slot to start at, in every column.
    RawColumn lifetime;
    RawColumn nowHigh; ///< With `nowLow`, a `SplitTime`.
    RawColumn nowLow;
    float* normalizedAge; ///< Out; may be the column itself.
    float* age;           ///< Out, unless null.
};

/// Returns how many of the living have reached their lifetime.
std::size_t ageColumns(const Ageing& ageing, std::size_t count);
/// For newborns: ages the living, and holds both kinds of age at the last instant of those that the step outlasts.
void ageToLastInstant(float* normalizedAge, float* age, const float* agesAtEnd, RawColumn lifetime, std::size_t count);
/// Makes holes of the particles whose age at the end of the step is past their life.
void expire(float* normalizedAge, const float* agesAtEnd, std::size_t count);
void fillColumn(float* to, float value, std::size_t count);
/// The key is split as an id is.
void randomColumn(float* to, const float* idHigh, const float* idLow, RawColumn keyHigh, RawColumn keyLow,
                  std::size_t count);
void lengthColumn(float* to, const std::array<RawColumn, 3>& vectors, std::size_t count);
/// Sets `seen` to `velocity * speedScale + offset`. Where that is at rest, it shrinks what `seen` held to next to
/// nothing.
void updateSeenVelocity(const std::array<float*, 3>& seen, const std::array<RawColumn, 3>& velocity,
                        RawColumn speedScale, const std::array<RawColumn, 3>& offset, std::size_t count);
/// Interpolates from `previous` to `now`, but takes `now` where they are more than `jump` apart.
void blendColumn(float* to, const float* previous, const float* now, float share, float jump, std::size_t count);
/// Copies the values of the living, in order, and returns how many. `to` has room for `count` and a vector more.
std::size_t packColumn(float* to, const float* from, const float* normalizedAge, std::size_t count);

struct Packing {
    std::span<const std::uint16_t> columns; ///< Indices into `to`, and of the columns that start at `from`.
    const float* from;                      ///< A slot of the first column, which has the normalized ages.
    std::size_t stride;                     ///< From one column to the next.
    float* const* to;
    std::size_t first; ///< The slot of `to` that gets the first particle.
};

/// Does what `packColumn` does, for several columns.
void packColumns(const Packing& packing, std::size_t count);

/// Starts empty.
struct Interval {
    float min = std::numeric_limits<float>::infinity();
    float max = -std::numeric_limits<float>::infinity();
};

/// Widens the interval to the values of the living that are not NaN.
void widenByColumn(Interval& interval, const float* values, const float* normalizedAge, std::size_t count);

} // namespace mote::detail
