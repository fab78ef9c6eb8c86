#include "contest.hpp"
#include "scenes.hpp"
#include "screen.hpp"
#include "stages.hpp"
#include "workloads.hpp"

#include <cmath>

namespace mote::bench {
namespace {

/// Updates a manager that plays the effect so many times.
Frame managed(const Definition& effect, const std::function<void(Manager&)>& setUp = {}, int plays = 1) {
    const auto effects = std::make_shared<Manager>();
    if (setUp) {
        setUp(*effects);
    }
    for (const Effect shared{effect}; plays > 0; --plays) {
        effects->play(shared);
    }
    for (int frame = 0; frame < 150; ++frame) {
        effects->update(frameSeconds);
    }
    return [effects, living = static_cast<std::size_t>(effects->counts().living)] {
        effects->update(frameSeconds);
        return living;
    };
}

/// 10,000 drops that bounce on hills 4000 px wide, which are made of so many segments. Some of those bob.
Frame rainOnHills(std::size_t segments, std::size_t bobbing) {
    const auto level = std::make_shared<Colliders>();
    const auto corner = [&](std::size_t index) {
        const float x = 4000 * static_cast<float>(index) / static_cast<float>(segments) - 2000;
        return Vec2{x, 500 + 80 * std::sin(x / 150)};
    };
    for (std::size_t index = 0; index < segments; ++index) {
        level->segments.push_back({corner(index), corner(index + 1)});
    }
    Definition rain{.effectors = {StreamEmitter{5000}, StartPosition{Box{{3900, 0}}}, Gravity{{0, 900}}, Motion{},
                                  Collide{.level = "Level"}}};
    rain.set(param::lifetime, 2);
    const Frame update = managed(rain, [&](Manager& effects) { effects.provide("Level", level); });
    return [=, rise = 1.f]() mutable {
        rise = -rise;
        for (std::size_t index = 0; index < bobbing; ++index) {
            Colliders::Segment& segment = level->segments[(2 * index + 1) * segments / (2 * bobbing)];
            segment.from.y += rise;
            segment.to.y += rise;
        }
        return update();
    };
}

/// With about 8 neighbours each. They only align, so that the density stays as it is.
Frame flockOf(float count) {
    const float side = std::sqrt(count * 630);
    Definition flock{.effectors = {Burst{count}, StartPosition{Box{{side, side}}}, StartVelocity{5},
                                   Flock{.separation = 0, .cohesion = 0}, Motion{}}};
    flock.set(param::lifetime, std::numeric_limits<float>::infinity());
    return managed(flock);
}

Frame under(const Effector& force) {
    Definition drift{.effectors = {StreamEmitter{5000}, StartVelocity{{50, 150}}, force, Motion{}}};
    drift.set(param::lifetime, 2);
    return managed(drift);
}

Frame crowd(const std::function<void(Manager&)>& setUp = {}) {
    return managed(test::fountain(100).definition(), setUp, 200);
}

/// 100 fountains of 200 all over 1920 x 1080, which stand still.
std::shared_ptr<Manager> field() {
    const auto effects = std::make_shared<Manager>();
    ParticleSystem system = test::fountain(200);
    system.set(param::blend, Blend::additive);
    const Effect fountain{system};
    for (int index = 0; index < 100; ++index) {
        effects->play(
            fountain,
            {.position = {static_cast<float>(index * 727 % 1920), 10.f * static_cast<float>(index) + 60}, .age = 3.0});
    }
    return effects;
}

constexpr int sliceCount = 100;

float endOfSlice(int index) {
    return index < 0 || index + 1 == sliceCount ? static_cast<float>(index) * 1e9f
                                                : 1080.f * static_cast<float>(index + 1) / sliceCount;
}

Frame building(const std::shared_ptr<Manager>& effects, Primitive primitive, int slices) {
    return [=, list = std::make_shared<DrawList>(), living = static_cast<std::size_t>(effects->counts().living)] {
        list->build(*effects, {.primitive = primitive});
        for (int index = 0; index < slices; ++index) {
            list->slice(endOfSlice(index - 1), endOfSlice(index));
        }
        return living;
    };
}

} // namespace

std::vector<Row> raceGameplay() {
    std::vector<Row> rows;
    const auto compare = [&](const std::string& label, const Frame& measured, const Frame& baseline) {
        const std::vector<double> times = race(std::array{measured, baseline});
        rows.push_back({"gameplay", label, times[0], std::nullopt, times[1]});
    };
    compare("10k segments : 100", rainOnHills(10'000, 0), rainOnHills(100, 0));
    compare("5 of 10k move : none", rainOnHills(10'000, 5), rainOnHills(10'000, 0));
    compare("a wind zone : no force", crowd([](Manager& effects) { effects.addForce(WindZone{}); }), crowd());
    compare("a whirl : no force", crowd([](Manager& effects) { effects.addForce(Whirl{}); }), crowd());
    compare("flock of 100k : 10k", flockOf(100'000), flockOf(10'000));
    for (const auto& [force, formula] : std::initializer_list<std::pair<Effector, const char*>>{
             {Gravity{}, "[0, 200]"},
             {Attractor{.range = 200},
              "100 / Mass * normalize(Origin - Position) / (1 + (distance(Origin, Position) / 200) ^ 2)"},
             {Vortex{}, "100 / Mass * normalize(cross([0, 0, 1], Position - Origin))"}}) {
        compare("formula : " + std::string{force.name()}, under(Formula{param::acceleration, formula, Combine::add}),
                under(force));
    }
    const std::shared_ptr<Manager> effects = field();
    const Frame lights = [effects] { return effects->lights().size() * 200; };
    compare("lights : triangles", lights, building(effects, Primitive::triangles, 0));
    compare("100 slices : triangles", building(effects, Primitive::triangles, sliceCount),
            building(effects, Primitive::triangles, 0));
    compare("100 slices : instances", building(effects, Primitive::instances, sliceCount),
            building(effects, Primitive::instances, 0));
    return rows;
}

std::vector<Row> raceSlices() {
    Screen screen;
    const std::shared_ptr<Manager> effects = field();
    const auto living = static_cast<std::size_t>(effects->counts().living);
    std::vector<Row> rows;
    for (const bool instanced : {false, true}) {
        SfmlRenderer renderer;
        renderer.setInstanced(instanced);
        const auto frame = [&](bool inSlices) {
            return [&, inSlices] {
                if (inSlices) {
                    SfmlRenderer::Slices slices = renderer.slices(screen.canvas, *effects);
                    for (int index = 0; index < sliceCount; ++index) {
                        slices.drawUpTo(endOfSlice(index));
                    }
                } else {
                    renderer.draw(screen.canvas, *effects);
                }
                glFinish();
                return living;
            };
        };
        const std::vector<double> times = race(std::array<Frame, 2>{frame(true), frame(false)}, 5);
        rows.push_back({"slices", std::string{"100 drawn : whole, "} + stageNames[instanced ? 2 : 1], times[0],
                        std::nullopt, times[1]});
    }
    return rows;
}

} // namespace mote::bench
