#include "support.hpp"

#include "mote/draw_order.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ParticleSystem family() {
    auto root = make({Burst{1}}, {}, "root");
    root.addChild(make({Burst{2}}, {}, "a")).addChild(make({Burst{4}}, {}, "deep"));
    root.addChild(make({Burst{8}}, {}, "b"));
    return root;
}

std::vector<std::string> drawn(const ParticleSystem& root) {
    std::vector<std::string> names;
    forEachDrawn(root, [&](const ParticleSystem& system) { names.push_back(system.name()); });
    return names;
}

TEST(Tree, ChildrenAreFoundAddedAndRemovedByPathWhileRunning) {
    auto root = family();
    run(root, 1);
    EXPECT_EQ(root.child("a/deep").path(), "root/a/deep");
    EXPECT_EQ(root.findChild("a/none"), nullptr);
    EXPECT_THAT(errorOf([&] { static_cast<void>(root.child("a/deap")); }), HasSubstr(R"(did you mean "a/deep"?)"));

    root.child("b").addChild(make({Burst{16}}, {}, "late"));
    auto removed = root.removeChild("a");
    run(root, 1);
    run(removed, 0.5);
    EXPECT_EQ(root.counts().living, 1 + 8 + 16);
    EXPECT_EQ(first(root.child("b/late")).age(), 1);
    EXPECT_EQ(first(removed.child("deep")).age(), 1.5f);
}

TEST(Tree, DrawOrderAddsDownTheTreeAndTiesGoInTreeOrder) {
    auto root = family();
    EXPECT_THAT(drawn(root), ElementsAre("root", "a", "deep", "b"));
    root.child("a").configure({.capacity = 9, .drawOrder = 1});
    root.child("b").configure({.capacity = 9, .drawOrder = -1});
    EXPECT_THAT(drawn(root), ElementsAre("b", "root", "a", "deep"));
}

TEST(Tree, ADisabledSubtreeIsFrozenAndHiddenAndAPausedOneOnlyFrozen) {
    auto root = family();
    run(root, 1);
    root.child("a").setEnabled(false);
    root.child("b").setPaused(true);
    run(root, 1);
    EXPECT_THAT(drawn(root), ElementsAre("root", "b"));
    EXPECT_EQ(first(root).age(), 2);
    EXPECT_EQ(first(root.child("a/deep")).age(), 1);
    EXPECT_EQ(first(root.child("b")).age(), 1);
}

TEST(Tree, AClonesStateIsItsOwn) {
    auto original = family();
    original.child("b").add(StreamEmitter{10});
    run(original, 0.55);
    auto copy = original.clone();
    auto control = original.clone();
    EXPECT_EQ(bits(copy), bits(original));

    copy.child("b").edit<StreamEmitter>([](StreamEmitter& emitter) { emitter.rate = 1000; });
    copy.child("a/deep").set(param::size, 99);
    run(copy, 1);
    run(original, 1);
    run(control, 1);
    EXPECT_EQ(bits(original), bits(control));
    EXPECT_EQ(living(original.child("b")), 8 + 15);
}

TEST(Tree, AnEffectIsUntouchedByWhatItWasMadeFromAndByItsInstances) {
    auto system = family();
    const Effect effect{system};
    system.set(param::size, 1);
    ParticleSystem{effect}.set(param::size, 2);
    EXPECT_EQ(first(ParticleSystem{effect}.child("b")).get(param::size), 8);
}

TEST(Tree, ACycleIsRefusedAndNothingIsLost) {
    auto root = family();
    // NOLINTBEGIN(bugprone-use-after-move): a refused child is not moved from.
    EXPECT_THAT(errorOf([&] { root.child("a/deep").addChild(std::move(root)); }), HasSubstr("cycle"));
    EXPECT_THAT(errorOf([&] { root.addChild(std::move(root)); }), HasSubstr("cycle"));
    EXPECT_THAT(errorOf([&] { root.child("a/deep").addChild(std::move(root.child("a"))); }),
                HasSubstr("use removeChild"));
    EXPECT_THAT(errorOf([&] { root.addChild(make({}, {}, "a")); }), HasSubstr("already has a child named \"a\""));
    EXPECT_THAT(errorOf([&] { root.child("a").update(0.1); }), HasSubstr("is for a root"));
    EXPECT_EQ(root.counts().living, 15);
    // NOLINTEND(bugprone-use-after-move)
}

TEST(Tree, NestingIsLimited) {
    ParticleSystem root;
    ParticleSystem* tip = &root;
    for (std::size_t level = 1; level < limits::depth; ++level) {
        tip = &tip->addChild(ParticleSystem{});
    }
    EXPECT_THAT(errorOf([&] { tip->addChild(ParticleSystem{}); }), HasSubstr("nest more than 32 deep"));
}

TEST_P(AtAnyFrameRate, AChildWithNoDurationFollowsItsParents) {
    auto root = make({}, {.duration = 0.5f, .loop = true});
    root.addChild(make({Burst{1}}, {}, "looping"));
    root.addChild(make({StreamEmitter{10}}, {.duration = 1}, "own"));
    run(root, 2.25);
    EXPECT_EQ(living(root.child("looping")), 5);
    EXPECT_EQ(living(root.child("own")), 10);
}

} // namespace
} // namespace mote::test
