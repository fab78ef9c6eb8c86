#pragma once

#include "mote/limits.hpp"
#include "mote/range.hpp"

#include <vector>

/// Distributions besides `Range`, for any input. Each gives numbers, vectors or colours.
namespace mote {

/// Evenly on the straight way from one value to another: a blend of two colours, where `Range` would mix the channels.
struct Between {
    static constexpr auto name = "Between";
    static constexpr auto help = "A blend of two values, such as two colours.";

    Numbers from = 0;
    Numbers to = 1;

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const;
};

/// Normal in each component, and never more than 4 deviations from the mean.
struct Gaussian {
    static constexpr auto name = "Gaussian";
    static constexpr auto help = "Mostly near a mean.";

    Numbers mean = 0;
    Numbers deviation = 1;

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const;
};

/// One of a list.
struct Choice {
    static constexpr auto name = "Choice";
    static constexpr auto help = "One of a list.";

    std::vector<Numbers> values{0, 1};
    std::vector<float> weights{}; ///< One for each value; none makes them equally likely.

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const;
};

/// Another distribution, with each component held within limits.
struct Clamped {
    static constexpr auto name = "Clamped";
    static constexpr auto help = "Another distribution, held within limits.";

    Distribution value = Range{};
    float min = 0;
    float max = limits::magnitude;

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const;
};

} // namespace mote
