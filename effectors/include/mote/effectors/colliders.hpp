#pragma once

#include "mote/detail/level_cache.hpp"
#include "mote/surface_tag.hpp"
#include "mote/vector.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace mote {

class Fields;

/// Sixteen bits. A particle hits a collider if their layers have one in common.
using Layers = std::uint16_t;
inline constexpr Layers allLayers = 0xffff;

/// A particle's straight path through part of a step, and the first surface that the path hits.
struct Sweep {
    Vec3 from{};
    Vec3 to{};
    float fraction = 1; ///< How far along the path the hit is; 1 for no hit.
    Vec3 normal{};      ///< The surface's normal, of length 1, on the side from which the path comes.
    SurfaceTag surface{};
    float radius = 0;          ///< Given: the particle's. The path is that of its centre.
    Layers layers = allLayers; ///< Given.
};

/// What particles run into. One whose centre is already inside a solid leaves it freely. A hit carries the `surface` of
/// its collider.
///
/// In a level, a collider that the game moves between updates pushes the particles in its path. Keep the lists in
/// their order, apart from what is added or removed.
struct Colliders {
    /// Solid behind its normal.
    struct Plane {
        Vec3 point{};
        Vec3 normal{0, -1, 0};
        SurfaceTag surface{};
        Layers layers = 1;

        void describe(Fields& f);
    };

    /// Has no thickness, and stops particles from both sides, at any z. A particle born on it counts as above it.
    struct Segment {
        Vec2 from{};
        Vec2 to{100, 0};
        SurfaceTag surface{};
        Layers layers = 1;
        bool oneWay = false; ///< It stops only what comes from above, or from the left if it is upright.

        void describe(Fields& f);
    };

    /// With no depth, it is solid at any z.
    struct Box {
        Vec3 min{};
        Vec3 max{100, 100};
        SurfaceTag surface{};
        Layers layers = 1;
        bool oneWay = false; ///< It stops only what comes from above.

        void describe(Fields& f);
    };

    /// A sphere in 3D.
    struct Circle {
        Vec3 center{};
        float radius = 50;
        SurfaceTag surface{};
        Layers layers = 1;

        void describe(Fields& f);
    };

    /// Solid at any z.
    struct Tiles {
        struct Kind {
            SurfaceTag surface{};
            Layers layers = 1;
            bool oneWay = false; ///< It stops only what comes from above.

            void describe(Fields& f);
        };

        Vec2 origin{}; ///< The top left corner.
        Vec2 tileSize{32, 32};
        int columns = 1;
        std::vector<std::uint8_t> solid{}; ///< Row by row; not 0 where a tile is solid.
        /// Of the tiles whose value is 1, 2 and so on. Higher values are of the default kind.
        std::vector<Kind> kinds{};

        void describe(Fields& f);
    };

    std::vector<Plane> planes{};
    std::vector<Segment> segments{};
    std::vector<Box> boxes{};
    std::vector<Circle> circles{};
    Tiles tiles = Tiles(); // With braces, GCC 12 warns falsely wherever a `Collide` is written out.
    /// The game's own physics, for a level: lowers the fraction, and sets the normal and the surface, of each sweep
    /// that hits something sooner. It is called with many sweeps at once, on any thread.
    std::function<void(std::span<Sweep>)> query{};
    detail::LevelCache cache{};

    /// Does the same for these colliders and the `query`. It looks through all of them for changes first, so give it
    /// many sweeps at once.
    void sweep(std::span<Sweep> sweeps) const;
    void describe(Fields& f);
};

} // namespace mote
