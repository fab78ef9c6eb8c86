#pragma once

#include "mote/effectors/colliders.hpp"
#include "mote/ports.hpp"

#include <string>

namespace mote {

enum class Response : std::uint8_t { bounce, stick, die };

constexpr auto enumNames(Response /*tag*/) {
    return std::to_array<std::string_view>({"bounce", "stick", "die"});
}

/// All the `Collide`s of a system run together, in the place of the first, and the earliest contact wins.
struct Collide {
    static constexpr auto name = "Collide";
    static constexpr auto help =
        "Bounces, stops or kills particles at colliders, however fast they move. It goes after Motion.";
    using SharesBatches = Collide;

    /// Colliders that belong to the effect, in the emitter's coordinates at each particle's birth.
    Colliders colliders = Colliders();
    std::string level{}; ///< Instead of `colliders`: the name under which the game provides its own, in the world.
    Response response = Response::bounce;
    Input<float> restitution = 0.5f; ///< The share of its speed into the surface that a particle gets back.
    Input<float> friction = 0;       ///< Coulomb's coefficient.
    float restSpeed = 10;            ///< Pixels a second. Slower than this, a particle slides, and raises no hit.
    Raises event{event::hit};
    Input<float> radius = 0;   ///< Pixels. For a particle that rolls on its rim, `Expression{"Size / 2"}`.
    Layers layers = allLayers; ///< Those of the colliders that it hits.

    Before<Vec3> startPosition = param::position;
    Before<Vec3> startVelocity = param::velocity;
    Writes<Vec3> position = param::position;
    Writes<Vec3> velocity = param::velocity;
    Reads<Vec3> origin = param::origin;
    Reads<Vec3> axisX = param::axisX;
    Reads<Vec3> axisY = param::axisY;
    Reads<float> handedness = param::handedness;
    ParticleState<float> hits{};
    ListState lastLevel = ListState::startingWithPoint(); ///< Where the level's colliders were in the last step.

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void update(RawBatch& batch) const;
    void endStep(Step& step) const;
};

} // namespace mote
