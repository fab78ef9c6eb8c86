// What a snapshot holds once, and what is refused when its parts do not fit together.

#include "mote/default_library.hpp"
#include "named_records.hpp"
#include "play/manager_core.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

using testing::HasSubstr;

constexpr Param<std::string> caption{"Caption"};

/// Has a child, and an image that is easy to find among a snapshot's bytes.
Effect torch() {
    const auto image = std::make_shared<Image>(2, 1, std::vector<std::uint8_t>{'p', 'i', 'x', 'e', 'l', 's', '!', '!'});
    Definition made{.name = "torch", .effectors = {StreamEmitter{20}, StartVelocity{}, Motion{}}};
    made.set(param::texture, Texture{.image = image});
    made.set(param::lifetime, 1);
    made.addUniform(caption, "none");
    made.children.push_back({.name = "glow", .effectors = {StreamEmitter{5}}});
    return Effect{made};
}

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

const detail::ManagerCore::Play& playOf(const Manager& manager, Handle handle) {
    return detail::ManagerAccess::core(manager).plays[handle.index];
}

/// Plays that differ in all that needs no other program.
std::vector<Handle> playVariously(Manager& manager, const Effect& effect) {
    std::vector<Handle> handles{
        manager.play(effect),
        manager.play(effect, {.position = {5, 6}, .rotation = 30, .tint = {1, 0, 0}}),
        manager.play(effect, {}, {{param::size, 3}, {param::lifetime, 0.25f}}),
        manager.play(effect, {}, {{param::blend, Blend::additive}, {caption, "lit"}}),
        manager.play(effect, {}, {{caption, "lit"}}),
        manager.play(effect),
    };
    ParticleSystem& last = *manager.find(handles.back());
    last.setTimeScale(2);
    last.child("glow").teleportTo({.position = {0, -9}});
    last.child("glow").setTint({0, 1, 0});
    last.child("glow").set(param::color, Color{0, 0, 1});
    run(manager, 0.5);
    last.child("glow").setEnabled(false);
    return handles;
}

void expectSamePlays(Manager& loaded, Manager& original, std::span<const Handle> handles) {
    run(original, 0.7);
    run(loaded, 0.7);
    EXPECT_EQ(loaded.checksum(), original.checksum());
    const auto textOf = [](const ParticleSystem& system) { return detail::pack(system.definition(), library()).text; };
    for (const Handle handle : handles) {
        EXPECT_EQ(bits(*loaded.find(handle)), bits(*original.find(handle)));
        EXPECT_EQ(textOf(*loaded.find(handle)), textOf(*original.find(handle)));
    }
}

TEST(SnapshotContents, PlaysOfOneEffectShareItsDefinitionAndOnceLoadedItsProgramsAndItsPool) {
    const TemporaryFolder folder;
    saveEffect(torch().definition(), folder / "torch.mote");
    for (const Effect& effect : {torch(), loadEffect(folder / "torch.mote")}) {
        Manager original;
        const std::vector<Handle> handles = playVariously(original, effect);
        Manager loaded;
        // The second time, it is the loaded plays that are saved.
        for (const Manager* source : {&original, &loaded}) {
            const std::string bytes = saveSnapshot(*source);
            EXPECT_EQ(occurrences(bytes, "StartVelocity"), 1);
            EXPECT_EQ(occurrences(bytes, "\"lit\""), 1);
            EXPECT_TRUE(loadSnapshot(loaded, bytes).empty());
        }
        const detail::ManagerCore::Play& model = playOf(loaded, handles.front());
        for (const Handle handle : handles) {
            const detail::ManagerCore::Play& play = playOf(loaded, handle);
            EXPECT_EQ(play.loan.bucket, model.loan.bucket);
            EXPECT_EQ(play.system().instance.program, model.system().instance.program);
            EXPECT_EQ(play.system().instance.children[0]->program, model.system().instance.children[0]->program);
        }
        const auto ringOf = [&](Handle handle) -> const auto& { return playOf(loaded, handle).system().instance.ring; };
        EXPECT_TRUE(ringOf(handles[2]).isSeatedAfter(ringOf(handles[1])));
        EXPECT_EQ(loaded.find(handles[3])->child("glow").get(param::blend), Blend::additive);
        EXPECT_EQ(loaded.find(handles[4])->child("glow").get(caption), "lit");
        expectSamePlays(loaded, original, handles);
    }
}

TEST(SnapshotContents, EachEditIsHeldOnceWhereverItsPlaysAreAndSoIsEachImage) {
    const Effect effect = torch();
    Manager original;
    std::vector<Handle> handles;
    for (const float x : {10.f, 20.f, 30.f}) {
        handles.push_back(original.play(effect, {.position = {x, 0}}));
        handles.push_back(original.play(effect, {.position = {x, 0}}, {{param::lifetime, 3}}));
        handles.push_back(original.play(effect, {.position = {x, 0}}));
        original.find(handles.back())->insert(0, Gravity{});
    }
    original.play(effect, {.sampled = true});
    run(original, 0.5);
    const std::string bytes = saveSnapshot(original);
    EXPECT_EQ(occurrences(bytes, "StartVelocity"), 3);
    EXPECT_EQ(occurrences(bytes, "pixels!!"), 1);

    Manager loaded;
    loadSnapshot(loaded, bytes);
    expectSamePlays(loaded, original, handles);
}

TEST(SnapshotContents, ALoadedPlayKeepsItsPlaceAndItsOverridesUnderAnotherEffect) {
    Manager manager;
    const Handle handle = manager.play(torch(), {.position = {5, 6}}, {{param::size, 3}});
    loadSnapshot(manager, saveSnapshot(manager));
    Definition larger = torch().definition();
    larger.set(param::size, 9);
    manager.find(handle)->redefine(Effect{larger});
    EXPECT_EQ(manager.find(handle)->settings().pose.position, (Vec3{5, 6}));
    EXPECT_EQ(manager.find(handle)->get(param::size), 3);
}

TEST(SnapshotContents, ATextureWithoutANameIsRefusedOnlyWhileAPlayHasIt) {
    const int object = 0;
    Definition definition;
    definition.set(param::texture, Texture{.native = NativeTexture{&object}});
    ParticleSystem system{Effect{definition}};
    EXPECT_THAT(errorOf([&] { static_cast<void>(saveSnapshot(system)); }), HasSubstr("without a name"));
    system.set(param::texture, Texture{.name = "spark"});
    loadSnapshot(system, saveSnapshot(system));
    EXPECT_EQ(system.get(param::texture).name, "spark");
}

class ForgedSnapshot : public testing::Test {
protected:
    ForgedSnapshot() {
        m_handle = m_manager.play(torch(), {}, {{caption, "lit"}});
        run(m_manager, 0.2);
        m_bytes = saveSnapshot(m_manager);
    }

    std::string refusalOf(const std::string& bytes) {
        const std::uint64_t before = m_manager.checksum();
        std::string message = errorOf([&] { loadSnapshot(m_manager, bytes); });
        EXPECT_EQ(m_manager.checksum(), before);
        return message;
    }

    std::string refusalOfContents(FunctionRef<void(detail::SnapshotContents&)> change) {
        detail::SnapshotContents contents = detail::decodeSnapshot(m_bytes);
        change(contents);
        return refusalOf(detail::encodeSnapshot(contents));
    }

    [[nodiscard]] std::string withRecord(const std::string& name, const std::vector<std::uint32_t>& words) const {
        return withRecords(m_bytes, [&](NamedRecords& records) { records[name] = words; });
    }

    Manager m_manager;
    Handle m_handle;
    std::string m_bytes;
};

TEST_F(ForgedSnapshot, AReferenceToWhatIsNotThereIsRefused) {
    using Contents = detail::SnapshotContents;
    EXPECT_THAT(refusalOfContents([](Contents& c) { c.state.plays[0].effect = 1; }), HasSubstr("refers to an effect"));
    EXPECT_THAT(refusalOfContents([](Contents& c) { c.definitions.clear(); }), HasSubstr("refers to a definition"));
    EXPECT_THAT(refusalOfContents([](Contents& c) { c.values.clear(); }), HasSubstr("0 value Caption"));
    EXPECT_THAT(refusalOfContents([](Contents& c) { c.values[0].text = "[]"; }), HasSubstr("of one parameter"));
    EXPECT_THAT(refusalOfContents([](Contents& c) { c.state.plays[0].records[0] = 9999; }), HasSubstr("has no name"));
    EXPECT_THAT(refusalOfContents([](Contents& c) { c.state.manager.pop_back(); }), HasSubstr("is cut off"));
}

TEST_F(ForgedSnapshot, AValueIsCheckedAsOneFromTheGameIs) {
    EXPECT_THAT(refusalOf(withRecord("0 value Blend", {0})), HasSubstr("\"Blend\" is a"));
    EXPECT_THAT(refusalOf(withRecord("0 value Mass", {0})), HasSubstr("Mass"));
    EXPECT_THAT(refusalOf(withRecord("0 value Age", {0})), HasSubstr("cannot be set"));
    EXPECT_THAT(refusalOf(withRecord("0 value Color", {0, 0})), HasSubstr("0 value Color"));
    EXPECT_THAT(refusalOf(withRecord("1 place", std::vector<std::uint32_t>(13, ~0U))), HasSubstr("position"));
}

TEST_F(ForgedSnapshot, AValueThatNeedsAnotherProgramGetsOne) {
    const std::size_t before = m_manager.find(m_handle)->capacity();
    loadSnapshot(m_manager, withRecord("0 value Lifetime", {std::bit_cast<std::uint32_t>(10.f)}));
    EXPECT_LT(before, 200);
    EXPECT_GE(m_manager.find(m_handle)->capacity(), 200); // 20 a second, for 10 seconds.
}

TEST_F(ForgedSnapshot, PoolsOutOfAllProportionAreRefusedBeforeTheyAreMade) {
    for (int count = 0; count < 100; ++count) {
        m_manager.play(torch());
    }
    m_bytes = saveSnapshot(m_manager);
    EXPECT_THAT(refusalOfContents([](detail::SnapshotContents& contents) {
                    std::string& text = contents.definitions.at(0).text;
                    text = replaced(text, R"("name")", R"("capacity": 30000000, "name")");
                }),
                HasSubstr("the snapshot's effects need"));
}

} // namespace
} // namespace mote::test
