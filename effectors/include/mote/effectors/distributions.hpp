#pragma once

#include "mote/limits.hpp"
#include "mote/range.hpp"

#include <vector>

/// Distributions besides `Range`, for any input. Each gives numbers, vectors or colours.
namespace mote {

struct Between {
    static constexpr auto name = "Between";
    static constexpr auto help =
        "Evenly on the line between two values. It blends two colours, where Range would mix their channels.";
    using SharesBatches = Between;

    Numbers from = 0;
    Numbers to = 1;

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const;
};

struct Gaussian {
    static constexpr auto name = "Gaussian";
    static constexpr auto help = "A normal distribution in each component, cut off at 4 deviations from the mean.";
    using SharesBatches = Gaussian;

    Numbers mean = 0;
    Numbers deviation = 1;

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const;
};

struct Choice {
    static constexpr auto name = "Choice";
    static constexpr auto help = "One value from a list.";
    using SharesBatches = Choice;

    std::vector<Numbers> values{0, 1};
    std::vector<float> weights{}; ///< One for each value; none makes them equally likely.

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const;
};

struct Clamped {
    static constexpr auto name = "Clamped";
    static constexpr auto help = "Another distribution, with each component held within limits.";
    using SharesBatches = Clamped;

    Distribution value = Range{};
    float min = 0;
    float max = limits::magnitude;

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const;
};

} // namespace mote
