// Drawing many plays at once, and leaving out those that cannot be seen.

#include "random_effects.hpp"
#include "support.hpp"
#include "thread_executor.hpp"

#include "mote/draw_list.hpp"
#include "mote/manager.hpp"

namespace mote::test {
namespace {

/// A small random effect, with looks that read each thing that drawing can read: ids, ages, speeds and uniforms.
ParticleSystem randomLook(Dice& dice) {
    ParticleSystem system = randomEffect(dice);
    if (system.childCount() > 0) {
        system.removeChild("child");
    }
    const auto ease = static_cast<Ease>(dice.below(enumNames(Ease{}).size()));
    for (const Effector& effector : std::initializer_list<Effector>{
             StartValue{param::size, Range{2, 30}}, StartValue{param::softness, Range{0, 1}},
             Animate{param::size, {{0, 0.1f, ease, {0.3f, 3}, {0.6f, -2}}, {1, 4}}},
             Animate{param::scale, {Vec2{-3, 1}, Vec2{1, 2}}, Combine::add},
             Animate{.parameter = param::size, .curve = {0, 1}, .from = Range{1, 2}, .to = Range{-3, 3}},
             Animate{param::color, {Color{1, 0, 0}, Color{0, 0, 1}}, Combine::multiply, param::time},
             Animate{param::angle, {0, 90}, Combine::add, param::age}, Fade{0.1f, 0.2f, true}}) {
        if (dice.oneIn(3)) {
            system.add(effector);
        }
    }
    if (dice.oneIn(5)) {
        system.set(param::style, Style::trail);
        system.add(Trail{0.4f});
    }
    system.set(param::streak, dice.between(0, 0.3f));
    system.set(param::pixelSnap, dice.oneIn(5) ? 4.f : 0.f);
    return system;
}

Handle playAtRandom(Manager& manager, const Effect& effect, Dice& dice) {
    const Handle handle = manager.play(effect, {.position = {dice.between(-500, 500), dice.between(-500, 500)},
                                                .rotation = dice.oneIn(3) ? dice.between(0, 360) : 0,
                                                .scale = dice.oneIn(3) ? dice.between(0.3f, 3) : 1,
                                                .tint = dice.oneIn(3) ? Color{1, 0.5f, 1, 0.5f} : Color{},
                                                .keep = true});
    ParticleSystem& system = *manager.find(handle);
    system.setTimeScale(dice.between(0.2f, 1.5f));
    if (dice.oneIn(4)) {
        system.set(param::scale, {dice.between(0.5f, 2), 1});
    }
    if (dice.oneIn(6)) {
        system.set(param::blend, Blend::additive);
    }
    return handle;
}

/// The bytes of the instances, and then of the vertices.
std::array<std::string, 2> bytesOf(const DrawList& list) {
    const auto textOf = [](auto records) {
        return std::string{reinterpret_cast<const char*>(records.data()), records.size_bytes()};
    };
    return {textOf(list.instances().sprites), textOf(list.vertices())};
}

TEST(Crowds, AreDrawnAsEachPlayIsAlone) {
    ThreadExecutor threads{2};
    DrawList list;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Dice dice{seed};
        const std::array effects{Effect{randomLook(dice)}, Effect{randomLook(dice)}};
        Manager manager;
        for (int play = 0; play < 50; ++play) {
            playAtRandom(manager, effects[dice.oneIn(4) ? 1 : 0], dice);
        }
        run(manager, 0.6, 10);

        DrawList::Options options{.primitive = dice.oneIn(2) ? Primitive::instances : Primitive::triangles};
        std::array<std::string, 2> expected;
        for (const Manager::Entry& entry : manager.playing()) {
            list.build(*entry.system, options);
            std::ranges::transform(expected, bytesOf(list), expected.begin(), std::plus{});
        }
        options.executor = dice.oneIn(3) ? &threads : nullptr;
        list.build(manager, options);
        ASSERT_FALSE(list.runs().empty());
        EXPECT_TRUE(bytesOf(list) == expected) << "seed " << seed;
    }
}

/// What holds the corners of all quads.
Bounds extentOf(const DrawList& list) {
    Bounds extent{list.vertices()[0].position, list.vertices()[0].position};
    for (const auto& [position, color, texCoords] : list.vertices()) {
        extent = {{std::min(extent.min.x, position.x), std::min(extent.min.y, position.y)},
                  {std::max(extent.max.x, position.x), std::max(extent.max.y, position.y)}};
    }
    return extent;
}

TEST(Crowds, APlayIsLeftOutOnlyIfNoCornerOfItIsInView) {
    constexpr float far = 1e5f;
    constexpr float overlap = 0.01f;
    DrawList list;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice{seed};
        Manager manager;
        playAtRandom(manager, Effect{randomLook(dice)}, dice);
        run(manager, dice.between(0.1f, 0.8f), 10);
        list.build(manager);
        const std::size_t vertices = list.vertices().size();
        if (vertices == 0) {
            continue;
        }
        const auto [min, max] = extentOf(list);
        for (const Bounds& view :
             {Bounds{{-far, -far}, {min.x + overlap, far}}, Bounds{{max.x - overlap, -far}, {far, far}},
              Bounds{{-far, -far}, {far, min.y + overlap}}, Bounds{{-far, max.y - overlap}, {far, far}}}) {
            list.build(manager, {.view = view});
            EXPECT_EQ(list.vertices().size(), vertices);
        }
        list.build(manager, {.view = Bounds{{far, 0}, {2 * far, far}}});
        EXPECT_TRUE(list.runs().empty());
    }
}

} // namespace
} // namespace mote::test
