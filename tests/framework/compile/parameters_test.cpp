#include "support.hpp"

#include "mote/batch.hpp"
#include "mote/step.hpp"

namespace mote::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

constexpr Param<float> x{"X"};

TEST(Parameters, AChildReadsTheNearestAncestorsUniform) {
    auto grandparent = make({});
    grandparent.addUniform(x, 2);
    ParticleSystem& parent = grandparent.addChild(make({}, {}, "parent"));
    const ParticleSystem& child = parent.addChild(make({StreamEmitter{x}}, {}, "child"));
    EXPECT_EQ(child.get(x), 2);
    run(grandparent, 1);

    parent.addUniform(x, 3);
    EXPECT_EQ(child.get(x), 3);
    parent.set(x, 5);
    run(grandparent, 1);
    EXPECT_EQ(living(child), 2 + 5);
    parent.removeParameter("X");
    EXPECT_EQ(child.get(x), 2);
}

TEST(Parameters, AChildCannotWriteWhatItInherits) {
    auto parent = make({});
    parent.addUniform(x);
    ParticleSystem& child = parent.addChild(make({}, {}, "child"));
    EXPECT_THAT(errorOf([&] { child.set(x, 1); }), HasSubstr("test/child: no parameter \"X\" is declared here"));
    child.add(StartValue{x, 1});
    EXPECT_THAT(errorOf([&] { parent.update(0.1); }), HasSubstr("\"X\" is inherited, and a child cannot write it"));
}

TEST(Parameters, LookSettingsInherit) {
    auto parent = make({});
    parent.set(param::blend, Blend::additive);
    const ParticleSystem& child = parent.addChild(make({Burst{1}}, {}, "child"));
    EXPECT_EQ(first(child).get(param::blend), Blend::additive);
    run(parent, 0.1);
    parent.set(param::blend, Blend::screen);
    EXPECT_EQ(child.get(param::blend), Blend::screen);
}

TEST(Parameters, TheLaterStartValueWins) {
    EXPECT_EQ(first(make({Burst{1}, StartValue{param::size, 3}, StartValue{param::size, 5}})).get(param::size), 5);
}

TEST(Parameters, AResetBringsBackAUniformsStartValueAndKeepsTheOthers) {
    auto system = make({StartValue{x, 5}});
    system.addUniform(x);
    EXPECT_EQ(system.get(x), 5);
    system.set(x, 9);
    system.set(param::size, 30);
    run(system, 0.1);
    EXPECT_EQ(system.get(x), 9);
    system.reset();
    EXPECT_EQ(system.get(x), 5);
    EXPECT_EQ(system.get(param::size), 30);
}

TEST(Parameters, AWrongNameOrTypeIsAnErrorWithThePathAndTheNearestName) {
    auto explosion = make({}, {}, "explosion");
    explosion.addChild(make({Drag{Param<float>{"Dampng"}}, Motion{}}, {}, "smoke"));
    EXPECT_EQ(errorOf([&] { explosion.update(0.1); }),
              R"(explosion/smoke: Drag: no parameter "Dampng"; did you mean "Damping"?)");

    EXPECT_EQ(problemsOf({Drag{Param<float>{"Color"}}, Motion{}}), R"(test: Drag: "Color" is a Color, not a number)");
    EXPECT_THAT(problemsOf({StartValue{param::size, Vec2{1, 2}}}),
                HasSubstr(R"(value is a Vec2, but "Size" is a number)"));
    EXPECT_THAT(problemsOf({StartValue{Param<float>{"Position.w"}, 1}}), HasSubstr(R"(has no components "w")"));
    EXPECT_THAT(problemsOf({StartValue{param::age, 1}}), HasSubstr("is kept by the system"));
    EXPECT_THAT(errorOf([] { make({}).set(Param<float>{"Sise"}, 1); }), HasSubstr(R"(did you mean "Size"?)"));
    EXPECT_THAT(errorOf([] { make({}).set(param::size, notANumber); }), HasSubstr("Size must be a number, not NaN"));
}

TEST(Parameters, EffectorsInAnOrderThatWouldDoNothingAreErrors) {
    EXPECT_THAT(problemsOf({Motion{}, Gravity{}}),
                HasSubstr(R"(Gravity: changes "Acceleration", which nothing reads afterwards)"));
    EXPECT_THAT(problemsOf({Orbit{}, Motion{}}), HasSubstr("put it before Orbit"));
    EXPECT_THAT(problemsOf({Collide{}, Motion{}}), HasSubstr("put it after Motion"));
    EXPECT_THAT(problemsOf({Gravity{{0, 0, 1}}, Motion{}}), HasSubstr("has a z, but the system is not 3D"));
}

TEST(Parameters, AnEditThatDoesNotBindLeavesTheStateAsItWas) {
    auto system = make({StreamEmitter{100}, StartVelocity{}, Motion{}});
    run(system, 0.5);
    auto untouched = system.clone();
    const std::size_t index = system.add(Fade{.parameter = x});
    EXPECT_THROW(system.update(0.1), Error);
    EXPECT_EQ(bits(system), bits(untouched));
    system.remove(index);
    run(system, 0.5);
    run(untouched, 0.5);
    EXPECT_EQ(bits(system), bits(untouched));
}

TEST(Parameters, EffectorsAreAddedDisabledAndRemovedWhileRunning) {
    auto system = make({Burst{1}, Motion{}});
    run(system, 1);
    system.insert(1, Gravity{{0, 100}});
    run(system, 1);
    EXPECT_NEAR(first(system).get(positionY), 50, 0.01);
    system.setEffectorEnabled(1, false);
    run(system, 1);
    EXPECT_NEAR(first(system).get(positionY), 150, 0.01);
    system.setEffectorEnabled(1, true);
    system.setEffectorEnabled(2, false);
    run(system, 1);
    EXPECT_NEAR(first(system).get(positionY), 150, 0.01);
    system.add(Animate{param::size, {2}});
    EXPECT_EQ(first(system).get(param::size), 16);
    system.remove(3);
    EXPECT_EQ(first(system).get(param::size), 8);
    EXPECT_EQ(living(system), 1);
}

TEST(Parameters, ASystemStoresOnlyWhatDiffersBetweenParticles) {
    const std::size_t plain = make({Burst{}, Motion{}}).bytesPerParticle();
    EXPECT_EQ(make({Burst{}, Gravity{}, Drag{}, Wind{}, Motion{}}).bytesPerParticle(), plain);
    EXPECT_EQ(
        make({Burst{}, Motion{}, Animate{param::color, {0, 1}, Combine::multiply, param::time}}).bytesPerParticle(),
        plain);
    EXPECT_EQ(make({Burst{}, Motion{}, Fade{0.1f}}).bytesPerParticle(), plain); // It is worked out when drawn.
    EXPECT_EQ(make({Burst{}, Motion{}, Spin{{-1, 1}}}).bytesPerParticle(), plain + 2 * sizeof(float));
}

TEST(Parameters, ANewbornStartsFromTheDefaults) {
    auto system = make({}, {.capacity = 1});
    system.addVarying(x, 7);
    system.emit(1, [](const Newborn& newborn) { newborn.set(x, 99); });
    system.clear();
    system.emit(1);
    EXPECT_EQ(first(system).get(x), 7);
    EXPECT_THAT(
        errorOf([&] { system.clear(), system.emit(1, [](const Newborn& newborn) { newborn.set(param::size, 1); }); }),
        HasSubstr("\"Size\" is not varying"));
}

constexpr Param<std::vector<int>> visits{"Visits"};
constexpr Param<int> stamp{"Stamp"};

struct Stamper {
    static constexpr auto name = "Stamper";

    Reads<int> source = stamp;
    Writes<std::vector<int>> target = visits;

    void describe(Fields& f) {
        f("source", source);
        f("target", target);
    }
    void update(Batch& b) const {
        for (std::size_t slot = 0; slot < b.raw().size(); ++slot) {
            b[target][slot].push_back(b[source][slot]);
        }
    }
};

TEST(Parameters, AnyCopyableTypeIsAParameter) {
    auto system = make({Burst{2}, Stamper{}}, {.capacity = 2});
    system.addUniform(stamp, 1);
    system.addVarying(visits);
    system.update(0.01);
    system.set(stamp, 2);
    auto copy = system.clone();
    system.update(0.01);
    EXPECT_THAT(all(system, visits), Each(ElementsAre(1, 1, 2)));
    EXPECT_THAT(all(copy, visits), Each(ElementsAre(1, 1)));
}

/// Counts its steps into a uniform, and pushes each particle by its own amount.
struct Ratchet {
    static constexpr auto name = "Ratchet";

    Input<float> push = 1;
    State<std::int64_t> steps{};
    Writes<float> published = x;
    Writes<Vec2> position = param::position;

    void describe(Fields& f) {
        f("push", push);
        f.internal("steps", steps);
        f.internal("published", published);
        f.internal("position", position);
    }
    void endStep(Step& step) const {
        step.set(steps, step.get(steps) + (step.dt() > 0 ? 1 : 0));
        step.set(published, step.get(steps));
    }
    void update(Batch& b) const {
        b[position].x += b[push] * b.dt();
        b[position].y = b.uniform(push).value_or(-1);
        b.kill(b[position].x > 100);
    }
};

TEST(CustomEffector, ItsStateIsClonedAndReset) {
    auto system = make({Ratchet{}});
    system.addUniform(x);
    run(system, 0.5);
    auto copy = system.clone();
    run(system, 0.5);
    run(copy, 0.25);
    EXPECT_EQ(system.get(x), 60);
    EXPECT_EQ(copy.get(x), 45);
    system.reset();
    run(system, 0.1);
    EXPECT_EQ(system.get(x), 6);
}

TEST(CustomEffector, OneAccessorServesConstantsUniformsVaryingsAndDistributions) {
    constexpr Param<float> shared{"Shared"};
    constexpr Param<float> own{"Own"};
    for (const auto& [push, isUniform] :
         std::vector<std::pair<Input<float>, bool>>{{3, true}, {shared, true}, {own, false}, {Range{3, 3}, false}}) {
        auto system = make({Burst{20}, Ratchet{push}});
        system.addUniform(x);
        system.addUniform(shared, 3);
        system.addVarying(own, 3);
        run(system, 2);
        EXPECT_THAT(all(system, positionX), Each(FloatNear(6, 1e-3f)));
        EXPECT_THAT(all(system, positionY), Each(isUniform ? 3 : -1));
        run(system, 32);
        EXPECT_EQ(living(system), 0);
    }
}

struct Forgetful {
    static constexpr auto name = "Forgetful";

    Writes<Vec2> position = param::position;

    static void describe(Fields& /*f*/) {}
    void update(Batch& b) const { b[position].x = 1; }
};

TEST(CustomEffector, APortThatItDoesNotListIsAnError) {
    EXPECT_THAT(errorOf([] { make({Burst{}, Forgetful{}}).update(0.1); }), HasSubstr("describe() does not list"));
}

} // namespace
} // namespace mote::test
