#pragma once

#include "mote/draw_list.hpp"

namespace mote::detail {

/// Whether one draw call can cover both. Only the systems of one play share a layer.
[[nodiscard]] inline bool canJoin(const DrawList::Run& a, const DrawList::Run& b, bool isSamePlay) {
    const Shading& shading = a.shading;
    if (a.texture != b.texture || a.primitive != b.primitive || a.blend != b.blend ||
        shading.material != b.shading.material) {
        return false;
    }
    return shading.material == nullptr ||
           (shading.isBand == b.shading.isBand && shading.edgeTint == b.shading.edgeTint &&
            shading.premultiplyColor == b.shading.premultiplyColor &&
            (!shading.material->needsLayer() || (isSamePlay && shading.threshold == b.shading.threshold)));
}

} // namespace mote::detail
