#include "interpolation.hpp"

namespace mote::detail {

void interpolate(Node& root, float share) {
    forEachNode(root, [&](Node& node) {
        Ring& ring = node.ring;
        for (const auto& [now, previous, shown, isAngle] : node.program->interpolated) {
            for (std::size_t index = 0; index < ring.batchCount(); ++index) {
                const auto [first, count] = ring.batch(index);
                // Spin takes many whole turns out of an angle at once, which is no movement.
                blendColumn(ring.column(shown) + first, ring.column(previous) + first, ring.column(now) + first, share,
                            isAngle ? 20'000.f : std::numeric_limits<float>::infinity(), count);
            }
        }
    });
}

} // namespace mote::detail
