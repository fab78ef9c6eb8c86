#pragma once

#include "mote/part.hpp"

namespace mote {

/// Like every distribution, it gives numbers, vectors or colours.
struct Range {
    static constexpr auto name = "Range";
    static constexpr auto help = "Evenly anywhere from a least to a greatest value, each component by itself.";
    using SharesBatches = Range;

    Numbers min = 0;
    Numbers max = 1;

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const { return {min, max}; }
};

} // namespace mote
