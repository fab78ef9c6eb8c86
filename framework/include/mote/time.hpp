#pragma once

#include <chrono>
#include <cstdint>

namespace mote {

/// Clocks count ticks of 1/705,600,000 s, which divide the common frame rates exactly.
using Time = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

/// Rounds to the nearest tick. Throws `Error` for NaN and for more than 100 years either way.
[[nodiscard]] Time fromSeconds(double seconds);

/// For the times in an effect, which are floats: takes the shortest decimal that `seconds` stands for, so that 0.1f is
/// exactly a tenth of a second, and ten such spans end on a whole one.
[[nodiscard]] Time authoredTime(float seconds);

[[nodiscard]] constexpr double toSeconds(Time time) {
    return std::chrono::duration<double>(time).count();
}

/// A step or an age, given as seconds, as a `Time` or another `std::chrono` duration, or as an `sf::Time`.
/// Making one throws `Error` unless it is from 0 to `limits::seconds`.
class Duration {
public:
    Duration() = default;
    Duration(double seconds);
    Duration(Time time);
    template <class Count, class Period>
    Duration(std::chrono::duration<Count, Period> time) : Duration(std::chrono::duration<double>(time).count()) {}
    template <class SfmlTime>
        requires requires(SfmlTime time) { time.asMicroseconds(); }
    Duration(SfmlTime time) : Duration(std::chrono::microseconds{time.asMicroseconds()}) {}

    [[nodiscard]] Time time() const noexcept { return m_time; }

private:
    Time m_time{};
};

} // namespace mote
