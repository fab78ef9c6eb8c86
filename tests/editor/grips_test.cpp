#include "model/grips.hpp"
#include "model/tree_edits.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

struct Beacon {
    static constexpr auto name = "Beacon";
    Vec2 size{1, 1};
    std::vector<Vec3> places{{1, 2, 3}, {4, 5, 6}};

    void describe(Fields& f) {
        f("size", size, {.min = 0, .unit = "px"});
        f("places", places, {.unit = "px"});
    }
    static void update(RawBatch& /*batch*/) {}
};

editor::Grip gripNamed(Definition& root, const editor::Place& place, const std::string& name) {
    const std::vector<editor::Grip> grips = editor::gripsAt(root, place);
    const auto found = std::ranges::find(grips, name, &editor::Grip::name);
    return grips.at(static_cast<std::size_t>(found - grips.begin()));
}

TEST(Grips, EachComesToWhereItIsPutAlongItsOwnLine) {
    const Colliders colliders{.planes = {{}}, .segments = {{}}, .boxes = {{}}, .circles = {{}}};
    const std::vector<Effector> effectors{StartPosition{Disc{.innerRadius = 20, .direction = 30, .arc = 90}, {10, 20}},
                                          StartPosition{Disc{.stretch = {1, 2}}},
                                          StartPosition{Box{}},
                                          StartPosition{Line{}},
                                          StartPosition{Polyline{}},
                                          StartPosition{Sphere{}},
                                          StartPosition{Cone{.length = 60}},
                                          StartVelocity{{50, 100}, 40, 60},
                                          Travel{},
                                          Orbit{},
                                          Attractor{.center = {30, 0}, .range = 50},
                                          Vortex{},
                                          Collide{colliders},
                                          Beacon{}};
    for (const Effector& effector : effectors) {
        Definition root{.effectors = {effector}};
        const std::size_t count = editor::gripsAt(root, {}).size();
        EXPECT_GT(count, 0U) << effector.name();
        for (std::size_t index = 0; index < count; ++index) {
            root.effectors[0] = effector;
            const editor::Grip grip = editor::gripsAt(root, {})[index];
            grip.moveTo(grip.position);
            EXPECT_TRUE(isNear(editor::gripsAt(root, {})[index].position, grip.position, 0.6f)) << grip.name;

            // A grip that keeps to a line or a circle comes as near as it can.
            const Vec2 wanted = grip.position + Vec2{7, 12};
            grip.moveTo(wanted);
            const Vec2 miss = editor::gripsAt(root, {})[index].position - wanted;
            EXPECT_LT(std::hypot(miss.x, miss.y), std::hypot(7, 12)) << grip.name;
        }
    }
}

TEST(Grips, AVelocitysIsWhereAParticleGetsToAndARangeKeepsItsProportions) {
    Definition root{.effectors = {Burst{1}, StartVelocity{.speed = 100, .spread = 0}, Motion{}}};
    gripNamed(root, {}, "StartVelocity speed").moveTo({0, -90});
    ParticleSystem system{Effect{root}};
    run(system, 0.5);
    EXPECT_TRUE(isNear(first(system).get(param::position), {0, -90}));

    root.effectors[1].effector.as<StartVelocity>()->direction = {-100, -80};
    EXPECT_TRUE(isNear(gripNamed(root, {}, "StartVelocity speed").position, {0, -90}));

    Input<float>& speed = root.effectors[1].effector.as<StartVelocity>()->speed;
    speed = {50, 100};
    gripNamed(root, {}, "StartVelocity speed").moveTo({200, 0});
    EXPECT_EQ(speed.extent()->min[0], 200);
    EXPECT_EQ(speed.extent()->max[0], 400);
}

TEST(Grips, AGamesOwnEffectorHasThemForItsPlacesAlone) {
    Definition root{.effectors = {Beacon{}}};
    ASSERT_EQ(editor::gripsAt(root, {}).size(), 2U);
    editor::gripsAt(root, {})[1].moveTo({-8.4f, 9});
    EXPECT_THAT(root.effectors[0].effector.as<Beacon>()->places, testing::ElementsAre(Vec3{1, 2, 3}, Vec3{-8, 9, 6}));
}

TEST(Grips, ABeamsEndMovesTheTargetWhereThatIsDeclared) {
    Definition root{.children = {editor::newSprite("beam")}};
    root.set(param::target, {10, 0});
    root.children[0].set(param::style, Style::beam);
    gripNamed(root, {{0}}, "Target").moveTo({70, 5});
    EXPECT_EQ(ParticleSystem{Effect{root}}.get(param::target), (Vec3{70, 5}));
}

} // namespace
} // namespace mote::test
