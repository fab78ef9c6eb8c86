#pragma once

#include "mote/effectors/curve.hpp"
#include "mote/ports.hpp"

#include <optional>

namespace mote {

/// What `Animate` and `StartCurve` have in common.
struct CurveUse {
    const AnyPort& parameter;
    const Curve& curve;
    Combine mode;
    const AnyInput& by;
    bool repeat;
    const std::optional<AnyInput>& from;
    const std::optional<AnyInput>& to;
    bool isMagnified; ///< The hook works in the world's coordinates, where the pose enlarges lengths and speeds.

    template <class Effector>
    static CurveUse of(const Effector& e, bool isMagnified = false) {
        return {e.parameter, e.curve, e.mode, e.by, e.repeat, e.from, e.to, isMagnified};
    }
};

} // namespace mote
