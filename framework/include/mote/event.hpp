#pragma once

#include "mote/surface_tag.hpp"
#include "mote/time.hpp"
#include "mote/vector.hpp"

#include <cstdint>

namespace mote {

/// Something that happened to a particle, in world coordinates.
struct Event {
    std::uint64_t particle = 0; ///< Its id.
    std::uint32_t serial = 0;   ///< Tells apart the events of one name that one particle raises.
    Time time{};                ///< On the system's clock.
    Vec3 position{};
    Vec3 velocity{};
    Vec3 normal{};        ///< Of the surface, for a hit.
    SurfaceTag surface{}; ///< That was hit.
};

} // namespace mote
