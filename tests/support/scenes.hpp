#pragma once

#include "mote/effectors.hpp"
#include "mote/particle_system.hpp"

/// The workloads that tests and benchmarks share.
namespace mote::test {

/// Has about `living` particles from 2 s on.
inline ParticleSystem fountain(std::size_t living) {
    ParticleSystem system{"fountain"};
    system.add(StreamEmitter{static_cast<float>(living) / 1.5f});
    system.add(StartValue{param::lifetime, Range{1, 2}});
    system.add(StartVelocity{.speed = {100, 200}, .direction = -90, .spread = 60});
    system.add(Gravity{{0, 200}});
    system.add(Drag{0.5f});
    system.add(Motion{});
    system.add(Spin{{-180, 180}});
    system.add(Animate{param::size, {16, 4}, Combine::set});
    system.add(Animate{param::color, {Color::bytes(255, 200, 50), Color::bytes(255, 40, 0, 0)}, Combine::set});
    return system;
}

} // namespace mote::test
