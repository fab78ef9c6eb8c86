#pragma once

#include "mote/limits.hpp"
#include "mote/range.hpp"

#include <vector>

/// Distributions besides `Range`, for any input. Each gives numbers, vectors or colours.
namespace mote {

/// Evenly on the straight way from one value to another: a blend of two colours, where `Range` would mix the channels.
struct Between {
    static constexpr auto name = "Between";

    Numbers from = 0;
    Numbers to = 1;

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const;
};

/// Normal in each component, and never more than 4 deviations from the mean.
struct Gaussian {
    static constexpr auto name = "Gaussian";

    Numbers mean = 0;
    Numbers deviation = 1;

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const;
};

/// One of a list.
struct Choice {
    static constexpr auto name = "Choice";

    std::vector<Numbers> values{0, 1};
    std::vector<float> weights{}; ///< One for each value; none makes them equally likely.

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const;
};

/// Another distribution, with each component held within limits.
struct Clamped {
    static constexpr auto name = "Clamped";

    Distribution value = Range{};
    float min = 0;
    float max = limits::magnitude;

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const;
};

} // namespace mote
