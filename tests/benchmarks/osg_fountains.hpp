#pragma once

#include "quad_check.hpp"

#include <cstddef>
#include <memory>

namespace mote::bench {

/// The same fountains in osgParticle, the peer.
class OsgFountains {
public:
    OsgFountains(std::size_t systems, std::size_t particlesEach);
    ~OsgFountains();

    void update();
    void buildQuads();
    [[nodiscard]] std::size_t living() const;
    [[nodiscard]] QuadCheck readBack();

private:
    struct Scene;
    std::unique_ptr<Scene> m_scene;
};

} // namespace mote::bench
