#include "support.hpp"

#include "mote/built_in_sprites.hpp"
#include "mote/library.hpp"
#include "mote/texture_cache.hpp"

#include <numbers>
#include <set>

namespace mote::test {
namespace {

/// The alphas of the part of the atlas that a system's first quad shows.
std::vector<float> shownAlphas(const ParticleSystem& system) {
    static const Image atlas = discAtlas();
    DrawList list;
    list.build(system);
    const auto [from, to] = std::pair{list.vertices()[0].texCoords, list.vertices()[2].texCoords};
    std::vector<float> alphas;
    for (auto y = static_cast<std::size_t>(from.y); y < static_cast<std::size_t>(to.y); ++y) {
        for (auto x = static_cast<std::size_t>(from.x); x < static_cast<std::size_t>(to.x); ++x) {
            alphas.push_back(static_cast<float>(atlas.pixels.at(4 * (y * atlas.width + x) + 3)) / 255);
        }
    }
    return alphas;
}

ParticleSystem showing(std::string_view sprite) {
    auto system = make({Burst{1}}, {}, std::string{sprite});
    system.set(param::texture, {std::string{sprite}});
    return system;
}

TEST(BuiltInSprites, EachFrameIsItsOwnAndAllShareOneRunWithTheDiscs) {
    auto root = make({Burst{1}});
    std::set<std::vector<float>> seen;
    for (const BuiltInSprite& sprite : builtInSprites().first(builtInSprites().size() - 1)) {
        ParticleSystem& system = root.addChild(showing(sprite.name));
        for (std::size_t frame = 0; frame < sprite.frames && sprite.kind == BuiltInSprite::Kind::picture; ++frame) {
            system.set(param::frame, static_cast<float>(frame));
            EXPECT_GT(mean(shownAlphas(system)), 0.03) << sprite.name;
            EXPECT_TRUE(seen.insert(shownAlphas(system)).second) << sprite.name;
        }
    }
    DrawList list{[](const Texture& texture) -> TextureInfo { throw Error{"asked for " + texture.name}; }};
    list.build(root);
    ASSERT_EQ(list.runs().size(), 1);
    EXPECT_EQ(list.runs()[0].count, 6 * builtInSprites().size());
}

TEST(BuiltInSprites, ASquareIsSolidAndARingAsThickAsAsked) {
    EXPECT_EQ(mean(shownAlphas(showing("mote:square"))), 1);
    auto ring = showing("mote:ring");
    for (const float thickness : {0.1f, 0.25f, 0.5f, 1.f}) {
        ring.set(param::thickness, thickness);
        EXPECT_NEAR(mean(shownAlphas(ring)), std::numbers::pi / 4 * (1 - (1 - thickness) * (1 - thickness)), 0.025);
    }
}

TEST(BuiltInSprites, AFlipbookPlaysTheirFrames) {
    auto flame = showing("mote:flame");
    flame.add(Flipbook{.rate = 10});
    EXPECT_TRUE(Effect{flame}.warnings().empty());
    flame.update(1.35);
    EXPECT_EQ(first(flame).get(param::frame), 13 % 8);
}

TEST(BuiltInSprites, TheNoiseTilesAndIsEvenlySpread) {
    const Image noise = *Library{}.loadImage({"mote:noise"});
    const auto at = [&](std::size_t x, std::size_t y) { return int{noise.pixels[4 * (y * noise.width + x)]}; };
    std::array<int, 4> quarters{};
    int overSeams = 0;
    int besideSeams = 0;
    for (std::size_t y = 0; y < 256; ++y) {
        overSeams += std::abs(at(0, y) - at(255, y)) + std::abs(at(y, 0) - at(y, 255));
        besideSeams += std::abs(at(0, y) - at(1, y)) + std::abs(at(y, 0) - at(y, 1));
        for (std::size_t x = 0; x < 256; ++x) {
            ++quarters.at(static_cast<std::size_t>(at(x, y) / 64));
        }
    }
    EXPECT_LT(overSeams, besideSeams * 5 / 4);
    EXPECT_THAT(quarters, testing::Each(testing::AllOf(testing::Gt(15'900), testing::Lt(16'900))));
}

TEST(BuiltInSprites, AMisspeltOneIsToldFromTheNearest) {
    EXPECT_THAT(errorOf([] { static_cast<void>(Library{}.loadImage({"mote:strar"})); }),
                testing::HasSubstr("did you mean \"mote:star\""));
}

} // namespace
} // namespace mote::test
