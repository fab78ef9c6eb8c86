#include "mote/draw_order.hpp"

#include "lifecycle.hpp"

#include <limits>

namespace mote {
namespace {

/// One walk for each draw order in use, which are few, so that nothing need be stored and sorted.
struct Walk {
    static constexpr int none = std::numeric_limits<int>::max();

    FunctionRef<void(const ParticleSystem&)> draw;
    FunctionRef<bool(const ParticleSystem&)> isHidden;
    int current;
    int next = none;

    void visit(const ParticleSystem& system, int order) {
        const detail::Node& node = detail::NodeAccess::node(system);
        if (!node.settings.enabled || isHidden(system)) {
            return;
        }
        order += node.settings.drawOrder;
        if (node.ring.living() > 0 && order == current) {
            draw(system);
        } else if (node.ring.living() > 0 && order > current) {
            next = std::min(next, order);
        }
        for (const auto& child : node.children) {
            visit(*child, order);
        }
    }
};

} // namespace

void forEachDrawn(const ParticleSystem& root, FunctionRef<void(const ParticleSystem&)> draw) {
    forEachDrawn(root, draw, [](const ParticleSystem&) { return false; });
}

void forEachDrawn(const ParticleSystem& root, FunctionRef<void(const ParticleSystem&)> draw,
                  FunctionRef<bool(const ParticleSystem&)> isHidden) {
    detail::prepareToLook(detail::NodeAccess::node(root));
    for (Walk walk{draw, isHidden, std::numeric_limits<int>::min()}; walk.current != Walk::none;) {
        walk.visit(root, 0);
        walk.current = std::exchange(walk.next, Walk::none);
    }
}

} // namespace mote
