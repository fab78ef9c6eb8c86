#include "mote/draw_order.hpp"

#include "play/system.hpp"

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
        const detail::System& own = detail::SystemAccess::of(system);
        const detail::Instance& instance = own.instance;
        if (!instance.settings.enabled || isHidden(system)) {
            return;
        }
        order += instance.settings.drawOrder;
        if (instance.ring.living() > 0 && order == current) {
            draw(system);
        } else if (instance.ring.living() > 0 && order > current) {
            next = std::min(next, order);
        }
        for (const auto& child : own.children) {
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
    static_cast<void>(detail::SystemAccess::of(root).shown()); // Throws if there is nothing to show.
    for (Walk walk{draw, isHidden, std::numeric_limits<int>::min()}; walk.current != Walk::none;) {
        walk.visit(root, 0);
        walk.current = std::exchange(walk.next, Walk::none);
    }
}

} // namespace mote
