#include "support.hpp"

#include "mote/draw_list.hpp"
#include "mote/manager.hpp"

namespace mote::test {
namespace {

/// A quad as the top left of it and its y, with the erosion of its material if it has one.
using SeenQuad = std::array<float, 3>;

std::vector<SeenQuad> quadsIn(const DrawList& list) {
    std::vector<SeenQuad> quads;
    for (const DrawList::Run& run : list.runs()) {
        const bool isInstanced = run.primitive == Primitive::instances;
        for (std::size_t index = 0; index < run.count; index += isInstanced ? 1 : 6) {
            const float erosion =
                run.shading.material != nullptr ? list.values()[run.shading.firstValues + index].erosion : -1;
            if (!isInstanced) {
                const std::span<const Vertex> v = list.vertices().subspan(run.first + index, 6);
                quads.push_back({v[0].position.x,
                                 ((v[0].position.y + v[2].position.y) + (v[1].position.y + v[5].position.y)) / 4,
                                 erosion});
                continue;
            }
            const std::span<const SpriteInstance> rest =
                list.instances().sprites.subspan(run.first + index, run.count - index);
            if (rest[0].frame != BandJoint::noLink) {
                const bool isJoint = rest[0].frame >= BandJoint::firstLink;
                quads.push_back({rest[0].center.x,
                                 isJoint ? (rest[0].center.y + rest[1].center.y) / 2 : rest[0].center.y, erosion});
            }
        }
    }
    return quads;
}

TEST(Slices, HaveTheQuadsBetweenTwoHeightsInTheOrderOfTheWhole) {
    auto sprites = make({Burst{300}, StartVelocity{{0, 200}}, Motion{}, StartValue{param::erosion, Range{0, 1}}});
    auto trails = make({Burst{20}, StartVelocity{200}, Gravity{}, Motion{}, Trail{}});
    trails.set(param::style, Style::trail);
    Manager effects;
    effects.play(Effect{sprites});
    effects.play(Effect{trails});
    effects.play(Effect{sprites}, {}, {{param::material, {.erosion = Erosion{}}}});
    effects.play(Effect{trails}, {}, {{param::material, {.erosion = Erosion{}}}});
    run(effects, 0.5);

    for (const Primitive primitive : {Primitive::triangles, Primitive::instances}) {
        DrawList list;
        list.build(effects, {.primitive = primitive, .acceptsMaterial = [](const Material&) { return true; }});
        const std::vector<SeenQuad> whole = quadsIn(list);
        ASSERT_GT(whole.size(), 640U);
        for (const auto& [top, bottom] : {std::pair{-immortal, -30.f},
                                          {-30.f, 1.5f},
                                          {1.5f, 1.5f},
                                          {40.f, -40.f},
                                          {-20.f, 60.f},
                                          {-immortal, immortal}}) {
            std::vector<SeenQuad> expected = whole;
            std::erase_if(expected, [range = Vec2{top, bottom}](const SeenQuad& quad) {
                return quad[1] < range.x || quad[1] >= range.y;
            });
            list.slice(top, bottom);
            EXPECT_EQ(quadsIn(list), expected) << top << " to " << bottom;
        }
        list.slice(0, 1);
        list.unslice();
        EXPECT_EQ(quadsIn(list), whole);
    }
}

TEST(Slices, KeepABodyWhole) {
    auto body = make({Burst{50}, StartPosition{Disc{50}}});
    body.set(param::material, {.threshold = Threshold{}});
    DrawList list;
    list.build(body, {.acceptsMaterial = [](const Material&) { return true; }});
    list.slice(-20, 20);
    EXPECT_EQ(list.vertices().size(), 300U);
    list.slice(20, 100);
    EXPECT_TRUE(list.runs().empty());
}

TEST(Slices, KeepAPlayWholeThatSaysSo) {
    Manager effects;
    for (const bool sortsAsOne : {true, false, true}) {
        effects.play(Effect{make({Burst{2}, StartValue{param::position, Expression{"[0, 50 + BirthIndex * 50]"}}},
                                 {.sortsAsOne = sortsAsOne})});
    }
    for (const Primitive primitive : {Primitive::triangles, Primitive::instances}) {
        DrawList list;
        list.build(effects, {.primitive = primitive});
        for (const auto& [top, quads] : {std::pair{-10.f, 4U}, {40.f, 1U}, {90.f, 1U}}) {
            list.slice(top, top + 20);
            EXPECT_EQ(quadsIn(list).size(), quads);
        }
    }
}

} // namespace
} // namespace mote::test
