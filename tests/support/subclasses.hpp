#pragma once

#include "mote/batch.hpp"
#include "mote/effectors.hpp"
#include "mote/library.hpp"

/// A game's own effector, shape and distribution, and a subclass of each.
namespace game {

// clang-format off
struct Swirl : mote::EffectorBase {                               // a subclass: the compiler checks its hooks
    static constexpr auto name = "Swirl";
    mote::Input<float> strength = 4;
    mote::Reads<mote::Vec2> position = mote::param::position;
    mote::Modifies<mote::Vec2> force = mote::param::acceleration;

    void describe(mote::Fields& f) override {
        f("strength", strength);
        f.internal("position", position);
        f.internal("force", force);
    }
    void update(mote::Batch& b) const override {
        b[force].x -= b[strength] * b[position].y;
        b[force].y += b[strength] * b[position].x;
    }
};
// clang-format on

struct RisingSwirl : Swirl {
    static constexpr auto name = "RisingSwirl";
    static constexpr auto help = "Swirls particles and lifts them.";

    float lift = 100;

    void describe(mote::Fields& f) override {
        Swirl::describe(f);
        f("lift", lift, {.unit = "px/s^2"});
    }
    void update(mote::Batch& b) const override {
        Swirl::update(b);
        b[force].y -= lift;
    }
};

struct Spot : mote::ShapeBase {
    static constexpr auto name = "Spot";

    float x = 0;

    void describe(mote::Fields& f) override { f("x", x); }
    void place(mote::Batch& b, const mote::Placement& out) const override { b[out.position[0]] = x; }
};

struct LoweredSpot : Spot {
    static constexpr auto name = "LoweredSpot";

    float y = 0;

    void describe(mote::Fields& f) override {
        Spot::describe(f);
        f("y", y);
    }
    void place(mote::Batch& b, const mote::Placement& out) const override {
        Spot::place(b, out);
        b[out.position[1]] = y;
    }
};

struct Always : mote::DistributionBase {
    static constexpr auto name = "Always";

    float value = 1;

    void describe(mote::Fields& f) override { f("value", value); }
    void sample(mote::Batch& b, const mote::Samples& out) const override { b[out[0]] = value; }
    [[nodiscard]] mote::Extent extent() const override { return {value, value}; }
};

struct AlwaysMore : Always {
    static constexpr auto name = "AlwaysMore";

    float extra = 0;

    void describe(mote::Fields& f) override {
        Always::describe(f);
        f("extra", extra);
    }
    void sample(mote::Batch& b, const mote::Samples& out) const override {
        Always::sample(b, out);
        b[out[0]] += extra;
    }
    [[nodiscard]] mote::Extent extent() const override { return {value + extra, value + extra}; }
};

inline void addTypes(mote::Library& library) {
    library.add<Swirl>();
    library.add<RisingSwirl>();
    library.add<Spot>();
    library.add<LoweredSpot>();
    library.add<Always>();
    library.add<AlwaysMore>();
}

/// One particle at rest at (10, 20), under a swirl of strength 1 + 2 and a lift of 50.
/// So its acceleration is (-3 * 20, 3 * 10 - 50).
inline mote::ParticleSystem sceneOfSubclasses() {
    LoweredSpot spot;
    spot.x = 10;
    spot.y = 20;
    AlwaysMore strength;
    strength.extra = 2;
    RisingSwirl swirl;
    swirl.strength = strength;
    swirl.lift = 50;

    mote::ParticleSystem system;
    system.add(mote::Burst{1});
    system.add(mote::StartPosition{spot});
    system.add(swirl);
    system.add(mote::Motion{});
    return system;
}

inline constexpr mote::Vec3 sceneAcceleration{-60, -20};

/// Steps a system whose first particle is at rest, and measures how it sets off.
inline mote::Vec3 firstAcceleration(mote::ParticleSystem& system) {
    constexpr float dt = 1e-3f;
    system.update(double{dt});
    return (*system.particles().begin()).get(mote::param::velocity) * (1 / dt);
}

} // namespace game
