#include "subclasses.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Subclass, AnEffectorActsOnParticles) {
    auto system = make({Burst{1}, StartPosition{.offset = {10, 20}}, game::Swirl{}, Motion{}});
    EXPECT_TRUE(isNear(game::firstAcceleration(system), {-4 * 20, 4 * 10}));
}

TEST(Subclass, SubclassesOfSubclassesRunAndCloneAsThemselves) {
    auto system = game::sceneOfSubclasses();
    auto copy = system.clone();
    EXPECT_TRUE(isNear(game::firstAcceleration(system), game::sceneAcceleration));
    EXPECT_TRUE(isNear(game::firstAcceleration(copy), game::sceneAcceleration));
    EXPECT_EQ(copy.effector(2).name(), "RisingSwirl");
}

TEST(Subclass, IsFoundAsEachOfItsBasesAndAsNothingElse) {
    const Effector rising = game::RisingSwirl{};
    EXPECT_NE(rising.as<game::RisingSwirl>(), nullptr);
    EXPECT_EQ(rising.as<game::Swirl>(), rising.as<game::RisingSwirl>());
    EXPECT_EQ(rising.as<EffectorBase>(), rising.as<game::RisingSwirl>());
    EXPECT_EQ(rising.as<Gravity>(), nullptr);
    EXPECT_EQ(Effector{game::Swirl{}}.as<game::RisingSwirl>(), nullptr);
    EXPECT_EQ(Effector{Gravity{}}.as<EffectorBase>(), nullptr);
    EXPECT_EQ(Effector{}.as<game::Swirl>(), nullptr);
    EXPECT_NE(Shape{game::LoweredSpot{}}.as<game::Spot>(), nullptr);
    EXPECT_NE(Distribution{game::AlwaysMore{}}.as<game::Always>(), nullptr);
}

TEST(Subclass, AnEditThroughItsParentKeepsTheRest) {
    auto system = game::sceneOfSubclasses();
    system.edit<game::Swirl>([](game::Swirl& swirl) { swirl.strength = 1; });
    EXPECT_TRUE(isNear(game::firstAcceleration(system), {-20, 10 - 50}));
    EXPECT_THAT(errorOf([] { make({Burst{}}).edit<EffectorBase>([](EffectorBase& /*any*/) {}); }),
                HasSubstr("has no EffectorBase"));
}

TEST(Subclass, AReferenceToItsParentIsRefusedAndNotSliced) {
    const game::RisingSwirl rising;
    const game::LoweredSpot lowered;
    const game::AlwaysMore more;
    const game::Swirl& swirl = rising;
    const game::Spot& spot = lowered;
    const game::Always& always = more;
    ParticleSystem system;
    EXPECT_THAT(errorOf([&] { system.add(swirl); }),
                AllOf(HasSubstr("RisingSwirl was passed as"), HasSubstr("pass it as its own type")));
    EXPECT_THAT(errorOf([&] { system.add(StartPosition{spot}); }), HasSubstr("LoweredSpot was passed as"));
    EXPECT_THAT(errorOf([&] { system.add(Drag{always}); }), HasSubstr("AlwaysMore was passed as"));
    EXPECT_THAT(errorOf([&] { system.add(StartValue{param::size, always}); }), HasSubstr("AlwaysMore was passed as"));
    EXPECT_EQ(system.effectorCount(), 0U);
}

/// Overrides only `initialize`.
struct StartsLarge : EffectorBase {
    static constexpr auto name = "StartsLarge";

    Sets<float> size = param::size;

    void describe(Fields& f) override { f.internal("size", size); }
    void initialize(Batch& b) const noexcept override { b[size] = 64; }
};

TEST(Subclass, AHookThatIsNotOverriddenCountsAsAbsent) {
    // A `beginStep` would call for a capacity, and either that or an `update` would make the system inexact.
    ParticleSystem system;
    system.add(Burst{3});
    system.add(StartsLarge{});
    EXPECT_TRUE(system.validate().empty());
    EXPECT_TRUE(system.isExact());
    EXPECT_EQ(first(system).get(param::size), 64);

    system.add(game::Swirl{});
    system.add(Motion{});
    EXPECT_FALSE(system.isExact());
}

/// Writes the name of each hook that is called to a log.
class Logging : public EffectorBase {
public:
    explicit Logging(std::string& log) : m_log(&log) {}

protected:
    void note(const char* hook) const { *m_log += hook; }
    void reset(Step& /*step*/) const override { note("reset "); }
    void beginStep(Step& /*step*/) const override { note("beginStep "); }

private:
    void prepare() override { note("prepare "); }
    void plan(Plan& /*plan*/) const override { note("plan "); }

    std::string* m_log;
};

class FullyLogging final : public Logging {
public:
    static constexpr auto name = "FullyLogging";
    static constexpr Stepping stepping = Stepping::integral;

    using Logging::Logging;

private:
    void initialize(Batch& /*batch*/) const override { note("initialize "); }
    void update(Batch& /*batch*/) const override { note("update "); }
    void endStep(Step& /*step*/) const override { note("endStep "); }
};

TEST(Subclass, PrivateAndProtectedOverridesAreCalled) {
    std::string log;
    auto system = make({Burst{1}, FullyLogging{log}});
    system.update(0.01);
    EXPECT_THAT(log, AllOf(HasSubstr("prepare"), HasSubstr("plan"), HasSubstr("reset"), HasSubstr("initialize")));
    log.clear();
    system.update(0.01);
    EXPECT_EQ(log, "beginStep update endStep ");
}

struct SteadyPush : EffectorBase {
    static constexpr auto name = "SteadyPush";
    static constexpr Stepping stepping = Stepping::pointwise;

    Modifies<Vec2> force = param::acceleration;

    void describe(Fields& f) override { f.internal("force", force); }
    void update(Batch& b) const override { update(b, 8); }
    void update(Batch& b, float strength) const { b[force].x += strength; }
};

TEST(Subclass, MayOverloadAHookAndPromiseToBeExact) {
    auto system = make({Burst{1}, SteadyPush{}, Motion{}});
    EXPECT_TRUE(system.isExact());
    system.update(3.0);
    EXPECT_TRUE(isNear(first(system).get(param::position), {8 * 3 * 3 / 2.f, 0}));
}

} // namespace
} // namespace mote::test
