#include "gdx_text.hpp"
#include "importing.hpp"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The page is 3 x 2 pixels, whose reds count from 1 along the rows.
class GdxAtlas : public Importing {
protected:
    GdxAtlas() : Importing("e.p") {
        Image page = plainImage(3, 2);
        for (std::size_t pixel = 0; pixel < 6; ++pixel) {
            page.pixels[4 * pixel] = static_cast<std::uint8_t>(pixel + 1);
        }
        std::filesystem::create_directory(m_folder / "art");
        m_folder.write("art/page.png", encodePng(page));
    }

    /// The rows of reds that an effect gets for an image's name, with that atlas in a folder beside it.
    std::vector<std::vector<int>> reds(const std::string& atlas, const std::string& name = "C:\\fx\\spark.png",
                                       const ImportOptions& options = {}) {
        m_folder.write("art/all.atlas", atlas);
        const auto image =
            at(0, gdxText({{"Image Paths", name + '\n'}}), options).child("jet").get(param::texture).image;
        std::vector<std::vector<int>> rows(image ? image->height : 0);
        for (std::size_t pixel = 0; image && 4 * pixel < image->pixels.size(); ++pixel) {
            rows[pixel / image->width].push_back(image->pixels[4 * pixel]);
        }
        return rows;
    }

    const std::string m_oldLayout =
        "\npage.png\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\nspark\n"
        "  rotate: false\n  xy: 1, 0\n  size: 2, 2\n  orig: 2, 2\n  offset: 0, 0\n  index: -1\n";
};

TEST_F(GdxAtlas, BothLayoutsAreFoundWithNoOption) {
    const std::string newLayout = "other.png\nsize:9,9\nsmoke\nbounds:0,0,9,9\n\npage.png\nsize:3,2\npma:false\nspark\n"
                                  "bounds:1,0,2,2\nsplit:1,1,1,1\n";
    for (const std::string& atlas : {m_oldLayout, newLayout}) {
        EXPECT_THAT(reds(atlas), ElementsAre(ElementsAre(2, 3), ElementsAre(5, 6)));
        EXPECT_EQ(warnings(), "");
    }
}

TEST_F(GdxAtlas, ReadsAsPeopleSaveIt) {
    for (const std::string lineEnd : {" \r\n", "\r", "\t\n"}) {
        std::string atlas = "\xEF\xBB\xBF";
        for (const char letter : m_oldLayout) {
            atlas += letter == '\n' ? lineEnd : std::string{letter};
        }
        EXPECT_THAT(reds(atlas, "SPARK"), ElementsAre(ElementsAre(2, 3), ElementsAre(5, 6)));
    }
}

TEST_F(GdxAtlas, ARegionIsTurnedBackAndGetsItsMarginsFromTheBottomLeft) {
    // The packer turns it anticlockwise, so the page's left column, read upwards, is its top row.
    for (const std::string region : {"rotate: true\nxy: 0, 0\nsize: 2, 3\norig: 3, 4\noffset: 1, 0",
                                     "bounds: 0, 0, 2, 3\noffsets: 1, 0, 3, 4\nrotate: 90"}) {
        EXPECT_THAT(reds("page.png\nspark\n" + region), ElementsAre(ElementsAre(0, 0, 0), ElementsAre(0, 4, 1),
                                                                    ElementsAre(0, 5, 2), ElementsAre(0, 6, 3)));
    }
}

TEST_F(GdxAtlas, ANameMayHaveAnIndexOrAFolder) {
    const std::string atlas = "page.png\nspark\nbounds: 0,0,1,1\nindex: 7\nspark\nbounds: 1,0,1,1\nindex: 2\n"
                              "fx/glow\nbounds: 2,0,1,1\nfx/star\nbounds: 0,1,1,1\nui/star\nbounds: 1,1,1,1\n";
    for (const auto& [name, red] :
         {std::pair{"spark.png", 2}, {"spark_7.png", 1}, {"/home/me/glow.png", 3}, {"ui/star.png", 5}}) {
        EXPECT_THAT(reds(atlas, name), ElementsAre(ElementsAre(red))) << name;
    }
    EXPECT_THAT(reds(atlas, "star.png"), IsEmpty());
    EXPECT_THAT(warnings(), HasSubstr(R"(several folders have "star")"));
}

TEST_F(GdxAtlas, TheGameMayNameOneOfAnyName) {
    const std::string given = toUtf8(m_folder.write("art/pack", "page.png\nspark\nbounds: 0,1,1,1"));
    EXPECT_THAT(reds(m_oldLayout, "spark.png", {.textures = given}), ElementsAre(ElementsAre(4)));
    m_folder.write("art/pack", "Dear reader,\nhello.");
    EXPECT_THAT(errorOf([&] { reds(m_oldLayout, "spark.png", {.textures = given}); }),
                HasSubstr("pack: is not a libGDX atlas"));
}

TEST_F(GdxAtlas, ADamagedOneWarnsOfTheCause) {
    const auto warningsFor = [&](std::string_view from, std::string_view to) {
        EXPECT_THAT(reds(replaced(m_oldLayout, from, to)), IsEmpty());
        return warnings();
    };
    EXPECT_THAT(warningsFor("xy: 1, 0", "xy: 1"),
                HasSubstr(R"(the atlas "all.atlas": line 8: xy must be 2 whole numbers)"));
    EXPECT_THAT(warningsFor("xy: 1, 0", "xy: 2, 0"), HasSubstr("must lie inside the image"));
    EXPECT_THAT(warningsFor("false", "45"), HasSubstr("rotate must be"));
    EXPECT_THAT(warningsFor("page.png", "gone.png"), AllOf(HasSubstr("its image"), HasSubstr("gone.png")));
    EXPECT_THAT(warningsFor("spark", "smoke"), HasSubstr(R"("spark.png" is not found)"));
}

TEST_F(GdxAtlas, OnePastALimitIsRefused) {
    std::string crowded = m_oldLayout;
    for (int region = 0; region < 65535; ++region) {
        crowded += "r\n";
    }
    EXPECT_THAT(errorOf([&] { reds(crowded); }), HasSubstr("has more than 65536 pages and regions"));
    EXPECT_THAT(errorOf([&] { reds(replaced(m_oldLayout, "orig: 2, 2", "orig: 9000, 9000")); }),
                HasSubstr("has 9000 x 9000 pixels; the limit is"));
}

TEST_F(GdxAtlas, WhatAllEmittersPackCountsTowardsTheLimit) {
    // Each packs two thin frames into two cells of 3000 x 3000.
    m_folder.write("art/all.atlas", "page.png\nwide\nsize: 1,1\norig: 3000,1\nhigh\nsize: 1,1\norig: 1,3000\n");
    const std::string emitter = replaced(gdxText({{"Image Paths", "wide\nhigh\n"}}), "single", "random");
    EXPECT_THAT(problems(emitter + "\n\n" + emitter), HasSubstr("once packed, pass the limit"));
}

} // namespace
} // namespace mote::test
