#include "support.hpp"

#include "mote/definition.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Definition sparks() {
    Definition definition{.name = "sparks", .effectors = {Burst{3}, StartVelocity{100, 0, 0}, Motion{}}};
    definition.set(param::lifetime, 10);
    return definition;
}

std::vector<std::string> pointersOf(const Definition& definition) {
    std::vector<std::string> pointers;
    try {
        const Effect effect{definition};
    } catch (const Error& error) {
        std::ranges::transform(error.diagnostics(), std::back_inserter(pointers), &Diagnostic::pointer);
    }
    return pointers;
}

TEST(Definition, PlaysAsTheSystemThatIsBuiltByCalls) {
    ParticleSystem built{"sparks"};
    built.add(Burst{3});
    built.add(StartVelocity{100, 0, 0});
    built.add(Motion{});
    built.set(param::lifetime, 10);
    ParticleSystem defined{sparks()};
    ParticleSystem played{Effect{sparks()}};
    for (ParticleSystem* system : {&built, &defined, &played}) {
        system->update(0.5);
        EXPECT_NEAR(first(*system).get(param::position).x, 50, 1e-3);
        EXPECT_EQ(system->checksum(), built.checksum());
    }
}

TEST(Definition, ACopyIsEditedWithoutItsEffect) {
    const Effect effect{sparks()};
    Definition changed = effect.definition();
    changed.effectors[0].effector.as<Burst>()->count = 7;
    changed.effectors.push_back(changed.effectors[0]);
    changed.set(param::alpha, 0.5f);
    EXPECT_EQ(living(ParticleSystem{effect}), 3);
    const ParticleSystem system{Effect{changed}};
    EXPECT_EQ(living(system), 14);
    EXPECT_EQ(system.get(param::color), (Color{1, 1, 1, 0.5f}));
}

TEST(Definition, ASystemGivesItsOwnWithWhatTheGameHasChanged) {
    ParticleSystem system{Effect{sparks()}};
    system.set(param::size, 3);
    system.setTint({1, 0, 0, 1});
    system.addChild(ParticleSystem{"inner", 5});
    const Definition now = system.definition();
    EXPECT_EQ(now.settings.tint, (Color{1, 0, 0, 1}));
    EXPECT_EQ(now.findChild("inner")->settings.capacity, 5);
    EXPECT_EQ(ParticleSystem{now}.get(param::size), 3);
}

TEST(Definition, EveryProblemIsReportedWithItsPlace) {
    Definition definition = sparks();
    definition.settings.delay = -1;
    definition.set(param::softness, 2);
    definition.addUniform(Param<float>{"a/b.c"});
    definition.effectors.emplace_back(Effector{});
    definition.children = {{.name = "twin"}, {.name = "twin"}, {.name = ""}};
    EXPECT_THAT(pointersOf(definition), ElementsAre("/delay", "/parameters/Softness", "/uniforms/a~1b.c",
                                                    "/effectors/3", "/children/1/name", "/children/2/name"));

    definition = sparks();
    definition.children = {{.effectors = {Drag{Param<float>{"Missing"}}}}};
    EXPECT_THAT(pointersOf(definition), ElementsAre("/children/0/effectors/0/drag"));
}

TEST(Definition, TheLimitsHold) {
    Definition wide;
    for (std::size_t index = 1; index < limits::systems; ++index) {
        wide.children.push_back({.name = std::to_string(index)});
    }
    EXPECT_THAT(pointersOf(wide), ElementsAre());
    wide.children.push_back({.name = "one more"});
    EXPECT_THAT(errorOf([&] { Effect{wide}; }), HasSubstr("more than 1024 systems"));

    Definition deep;
    for (std::size_t level = 1; level < limits::depth; ++level) {
        deep = {.children = {deep}};
    }
    EXPECT_THAT(pointersOf(deep), ElementsAre());
    EXPECT_THAT(errorOf([&] { Effect{Definition{.children = {deep}}}; }), HasSubstr("more than 32 deep"));
}

} // namespace
} // namespace mote::test
