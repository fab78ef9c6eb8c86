#pragma once

#include <span>

/// Elementary functions that give the same bits on every compiler and CPU, which libm's and Eigen's do not.
/// Results are within a few float ulps.
namespace mote::math {

[[nodiscard]] float sinDegrees(float degrees);
[[nodiscard]] float cosDegrees(float degrees);
/// 0 below -87, and held above 88.
[[nodiscard]] float exp(float x);
/// For x of at least 1e-37; anything less counts as that.
[[nodiscard]] float log(float x);
/// In -180..180; 0 at the origin.
[[nodiscard]] float atan2Degrees(float y, float x);

/// These work over arrays, in place and vectorised.
void sinDegrees(std::span<float> degrees);
void cosDegrees(std::span<float> degrees);
void exp(std::span<float> x);
void log(std::span<float> x);
/// Overwrites `y`; `x` is at least as long.
void atan2Degrees(std::span<float> y, std::span<const float> x);

} // namespace mote::math
