#pragma once

#include "mote/vector.hpp"

namespace mote {

/// One point light that stands for an effect's glowing particles. Each counts by its area, its alpha and
/// `Settings::lightScale`.
struct Light {
    Vec3 position{}; ///< Their middle, in the world.
    Color color{};   ///< Their mean. Its alpha is the brightness: from 0 to 1, how densely they fill their space.
    float reach = 0; ///< Pixels: twice as far as that space is wide.
};

} // namespace mote
