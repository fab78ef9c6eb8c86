#include "mote/draw_order.hpp"

#include "play/system.hpp"
#include "step/workspace.hpp"

#include <algorithm>

namespace mote {
namespace {

using Drawn = detail::Workspace::Drawn;

/// Inserts each system after those whose order is not greater, which is nearly always at the end.
void listDrawn(const ParticleSystem& system, int order, FunctionRef<bool(const ParticleSystem&)> isHidden,
               std::vector<Drawn>& list) {
    const detail::System& own = detail::SystemAccess::of(system);
    const detail::Instance& instance = own.instance;
    if (!instance.settings.enabled || isHidden(system)) {
        return;
    }
    order += instance.settings.drawOrder;
    if (instance.hasAnythingToDraw()) {
        list.insert(std::ranges::upper_bound(list, order, {}, &Drawn::order), {order, &system});
    }
    for (const auto& child : own.children) {
        listDrawn(*child, order, isHidden, list);
    }
}

} // namespace

void forEachDrawn(const ParticleSystem& root, FunctionRef<void(const ParticleSystem&)> draw) {
    forEachDrawn(root, draw, [](const ParticleSystem&) { return false; });
}

void forEachDrawn(const ParticleSystem& root, FunctionRef<void(const ParticleSystem&)> draw,
                  FunctionRef<bool(const ParticleSystem&)> isHidden) {
    static_cast<void>(detail::SystemAccess::of(root).shown()); // Throws if there is nothing to show.
    const detail::Workspace::Lease workspace;
    workspace->drawn.clear();
    listDrawn(root, 0, isHidden, workspace->drawn);
    for (const Drawn& drawn : workspace->drawn) {
        draw(*drawn.system);
    }
}

} // namespace mote
