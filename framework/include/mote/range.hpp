#pragma once

#include "mote/part.hpp"

namespace mote {

/// Evenly anywhere from `min` to `max`, each component by itself. Of numbers, vectors or colours.
struct Range {
    static constexpr auto name = "Range";
    static constexpr auto help = "Anywhere from a least to a greatest value.";

    Numbers min = 0;
    Numbers max = 1;

    void describe(Fields& f);
    void sample(RawBatch& batch, const Samples& samples) const;
    [[nodiscard]] Extent extent() const { return {min, max}; }
};

} // namespace mote
