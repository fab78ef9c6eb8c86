#include "animations.hpp"
#include "program.hpp"

#include <map>
#include <numeric>
#include <set>

namespace mote::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class Render : public Program {
protected:
    /// One disc of 20 px that lives for a second and flies right at 100 px/s.
    void writeDisc(const std::string& parameters) const {
        m_folder.write("disc.mote", R"({"mote": 1, "parameters": {"Size": 20, "Lifetime": 1, )" + parameters + R"(},
            "effectors": [{"type": "Burst", "count": 1},
                          {"type": "StartValue", "parameter": "Velocity", "value": [100, 0]}, {"type": "Motion"}]})");
    }

    [[nodiscard]] Animation animate(const std::string& arguments, const std::string& file) const {
        const Result result = mote("render " + arguments + " -o " + file);
        EXPECT_EQ(result.status, 0) << result.err;
        return file.ends_with(".gif") ? decodeGif(m_folder / file) : decodeWebp(m_folder.read(file));
    }

    [[nodiscard]] Image picture(const std::string& arguments) const {
        const Result result = mote("render " + arguments + " -o picture.png");
        EXPECT_EQ(result.status, 0) << result.err;
        return decodeImage(m_folder.read("picture.png"));
    }

    [[nodiscard]] std::vector<std::string> files() const {
        std::vector<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator{m_folder / ""}) {
            names.push_back(entry.path().filename().string());
        }
        std::ranges::sort(names);
        return names;
    }
};

std::span<const std::uint8_t> rgbaAt(const Image& image, unsigned x, unsigned y) {
    return std::span{image.pixels}.subspan(4 * (std::size_t{image.width} * y + x), 4);
}

double meanDifference(const Image& a, const Image& b) {
    EXPECT_EQ(a.pixels.size(), b.pixels.size());
    const auto distance = [](int one, int other) { return std::abs(one - other); };
    return std::transform_reduce(a.pixels.begin(), a.pixels.end(), b.pixels.begin(), 0.0, std::plus{}, distance) /
           static_cast<double>(a.pixels.size());
}

TEST_F(Render, AnAnimationShowsEvenStepsOfTheWholeEffectInOneView) {
    writeDisc(R"("Color": [1, 0.5, 0, 1], "Softness": 0)");
    for (const char* file : {"disc.gif", "DISC.WEBP"}) {
        SCOPED_TRACE(file);
        const Animation animation = animate("disc.mote --frames 5 --size 106x30", file);
        ASSERT_EQ(animation.frames.size(), 5);
        EXPECT_TRUE(animation.loopsForEver);
        EXPECT_THAT(animation.milliseconds, Each(200));
        // The discs span 100 px, so with the margins a pixel is a pixel, and each disc has a fifth to itself.
        for (unsigned frame = 0; frame < 5; ++frame) {
            for (unsigned place = 0; place < 5; ++place) {
                const auto rgba = rgbaAt(animation.frames[frame], 13 + 20 * place, 15);
                EXPECT_NEAR(rgba[0], place == frame ? 255 : 0, 8);
                EXPECT_NEAR(rgba[1], place == frame ? 128 : 0, 8);
                EXPECT_NEAR(rgba[2], 0, 8);
            }
        }
    }
}

TEST_F(Render, DelaysAddUpToTheDurationAndAreNeverTooShortToPlay) {
    const auto total = [](const std::vector<int>& delays) { return std::reduce(delays.begin(), delays.end()); };
    for (const char* file : {"a.gif", "a.webp"}) {
        const Animation animation = animate("fire --time 1 --duration 1 --fps 30 --size 8x8", file);
        EXPECT_EQ(animation.frames.size(), 30);
        EXPECT_EQ(total(animation.milliseconds), 1000);
    }
    const Animation fast = animate("fire --time 1 --duration 1 --fps 60 --size 8x8", "a.gif");
    EXPECT_THAT(m_folder.read("err"), HasSubstr("up to 50 frames a second"));
    EXPECT_EQ(fast.milliseconds, std::vector(50, 20));
}

TEST_F(Render, ManyColoursSurviveEachFormat) {
    const std::string moment = "campfire --time 2 --size 96x96";
    const Image still = picture(moment);
    ASSERT_GT(meanDifference(still, plainImage(96, 96, {0, 0, 0, 255})), 5);
    const std::string oneFrame = moment + " --frames 1 --duration 1";
    EXPECT_EQ(animate(oneFrame + " --quality 100", "a.webp").frames.at(0).pixels, still.pixels);
    EXPECT_LT(meanDifference(animate(oneFrame, "a.webp").frames.at(0), still), 1.5);
    EXPECT_LT(meanDifference(animate(oneFrame, "a.gif").frames.at(0), still), 0.5);
}

TEST_F(Render, AnEndlessEffectIsShownOnceItIsFull) {
    const Animation animation = animate("fountain --frames 2 --size 48x48", "a.gif");
    const Image black = plainImage(48, 48, {0, 0, 0, 255});
    EXPECT_NEAR(meanDifference(animation.frames.at(0), black) / meanDifference(animation.frames.at(1), black), 1, 0.2);
    EXPECT_THAT(animation.milliseconds, ElementsAre(1500, 1500));
}

TEST_F(Render, ASheetHasTheFramesAlongItsRowsAndPrintsItsLayout) {
    writeDisc(R"("Color": [1, 0.5, 0, 0.5], "Softness": 0)");
    const Image sheet = picture("disc.mote --sheet --frames 5 --size 106x30");
    const std::string layout = m_folder.read("out");
    EXPECT_THAT(layout,
                testing::MatchesRegex(
                    R"(\{"frames": 5, "columns": 3, "rows": 2, "frameSize": \[106, 30\], "fps": 5, "start": 0, )"
                    R"("duration": 1, "origin": \[[0-9.]+, 15\], "scale": [0-9.]+\}.)"));
    const auto after = [&](std::string_view key) { return std::stof(layout.substr(layout.find(key) + key.size())); };
    EXPECT_NEAR(after(R"("origin": [)"), 13, 0.1);
    EXPECT_NEAR(after(R"("scale":)"), 1, 0.01);

    ASSERT_EQ(sheet.pixels.size(), 4 * 318 * 60);
    for (unsigned cell = 0; cell < 6; ++cell) {
        for (unsigned place = 0; place < 5; ++place) {
            const auto rgba = rgbaAt(sheet, cell % 3 * 106 + 13 + 20 * place, cell / 3 * 30 + 15);
            EXPECT_NEAR(rgba[3], place == cell ? 128 : 0, 1);
            EXPECT_NEAR(rgba[1], place == cell ? 128 : 0, 2);
        }
    }
}

TEST_F(Render, ASheetKeepsDarkSmokeAndGivesLightNoDarkFringe) {
    const std::string oneFrame = "disc.mote --sheet --frames 1 --size 33x33";
    writeDisc(R"("Color": [0, 0, 0, 0.75], "Softness": 0)");
    EXPECT_THAT(rgbaAt(picture(oneFrame), 16, 16), ElementsAre(0, 0, 0, 191));

    writeDisc(R"("Color": [1, 0, 0, 0.5], "Softness": 0.5, "Blend": "additive")");
    const Image glow = picture(oneFrame);
    EXPECT_NEAR(rgbaAt(glow, 16, 16)[3], 128, 4);
    EXPECT_EQ(rgbaAt(glow, 0, 0)[3], 0);
    for (unsigned x = 1; x < 16; ++x) {
        if (rgbaAt(glow, x + 1, x + 1)[3] > 0) {
            EXPECT_THAT(rgbaAt(glow, x, x).first(3), ElementsAre(255, 0, 0)) << x;
        }
    }
}

TEST_F(Render, ASheetOverBlackIsThePicture) {
    const std::string moment = "explosion --time 0.3 --size 64x64";
    const Image still = picture(moment);
    const Image straight = picture(moment + " --sheet --frames 1");
    const Image premultiplied = picture(moment + " --sheet --frames 1 --premultiplied");
    for (std::size_t index = 0; index < still.pixels.size(); ++index) {
        if (index % 4 != 3) {
            ASSERT_NEAR(straight.pixels[index] * straight.pixels[index | 3U] / 255.0, still.pixels[index], 0.51);
            ASSERT_EQ(premultiplied.pixels[index], still.pixels[index]);
        }
    }
}

TEST_F(Render, APremultipliedSheetAddsLightAndHidesNothing) {
    const std::string oneFrame = "disc.mote --sheet --premultiplied --frames 1 --size 33x33";
    writeDisc(R"("Color": [1, 0, 0, 0.75], "Softness": 0, "Blend": "additive")");
    EXPECT_THAT(rgbaAt(picture(oneFrame), 16, 16), ElementsAre(191, 0, 0, 0));
    writeDisc(R"("Color": [1, 0, 0, 0.75], "Softness": 0)");
    EXPECT_THAT(rgbaAt(picture(oneFrame), 16, 16), ElementsAre(191, 0, 0, 191));
}

TEST_F(Render, WhatIsPastALimitIsRefusedWithTheCause) {
    for (const auto& [call, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {"fire -o a.gif --duration 600 --fps 50", "more than 10000 frames"},
             {"fire -o a.gif --frames 601 --fps 1", "the limit is 600 s"},
             {"fire -o a.webp --frames 17 --size 8192x8192", "the limit is 1073741824"},
             {"fire -o a.png --sheet --frames 129 --columns 129", "would be 16512 x 128 pixels"},
             {"fire -o a.png --sheet --frames 9 --size 2048x2048", "would be 6144 x 6144 pixels"},
             {"fire -o a.gif --time 1e7", "steps; lower the frame rate or the time"},
             {"explosion -o a.gif --time 100", "the effect has ended"},
             {"fire -o missing/a.gif", "there is no folder \"missing\""}}) {
        const Result result = mote("render " + call);
        EXPECT_EQ(result.status, 1) << call;
        EXPECT_THAT(result.err, HasSubstr(cause));
    }
    for (const std::string call : {"a.gif --sheet", "a.png --frames 2", "a.gif --quality 5", "a.gif --columns 2",
                                   "a.webp --premultiplied", "a.gif --frames 0", "a.gif --frames 10001",
                                   "a.gif --duration 601", "a.gif --frames 2 --fps 2 --duration 1"}) {
        EXPECT_EQ(mote("render fire -o " + call).status, 2) << call;
    }
    EXPECT_THAT(files(), ElementsAre("err", "out"));
}

TEST_F(Render, AFailedOrInterruptedJobLeavesTheOldFileAlone) {
    m_folder.write("a.gif", "old");
    const Result full = mote("render fire -o a.gif --frames 2", "trap '' XFSZ; ulimit -f 1;");
    EXPECT_EQ(full.status, 1);
    EXPECT_THAT(full.err, HasSubstr("a.gif: cannot be written"));
    EXPECT_NE(mote("render fire -o a.gif --duration 200", "timeout 1").status, 0);
    EXPECT_EQ(m_folder.read("a.gif"), "old");
    EXPECT_THAT(files(), ElementsAre("a.gif", "err", "out"));
}

TEST_F(Render, ScaleAndBackgroundGiveExactPixels) {
    writeDisc(R"("Color": "#ff0000", "Texture": "mote:square")");
    const Image image = picture("disc.mote --time 0.1 --size 101x80 --scale 3 --background 87ceeb");
    std::map<std::vector<std::uint8_t>, int> counts;
    for (unsigned pixel = 0; pixel < 101 * 80; ++pixel) {
        const auto rgba = rgbaAt(image, pixel, 0);
        ++counts[{rgba.begin(), rgba.end()}];
    }
    EXPECT_THAT(counts, ElementsAre(testing::Pair(ElementsAre(0x87, 0xce, 0xeb, 255), 101 * 80 - 60 * 60),
                                    testing::Pair(ElementsAre(255, 0, 0, 255), 60 * 60)));
    EXPECT_EQ(mote("render disc.mote -o a.png --background sky").status, 2);
    EXPECT_EQ(mote("render disc.mote -o a.png --scale 0").status, 2);
    EXPECT_EQ(mote("render disc.mote -o a.png --loop").status, 2);
}

TEST_F(Render, ALoopsLastFrameLeadsIntoItsFirstAsAnyOtherDoes) {
    m_folder.write("drift.mote", R"({"mote": 2, "parameters": {"Size": 30, "Lifetime": 2.5, "Color": [1, 1, 1, 0.5]},
        "effectors": [{"type": "StreamEmitter", "rate": 6}, {"type": "StartVelocity", "speed": 30}, {"type": "Motion"},
                      {"type": "Fade", "in": 0.2, "out": 0.2}],
        "children": [{"name": "lamp", "parameters": {"Lifetime": "infinity"}, "effectors": [{"type": "Burst", "count": 1}]}]})");
    const std::string options = "drift.mote --time 3 --duration 1 --frames 20 --size 96x96 --scale 0.5 --quality 100";
    const std::vector<Image> cut = animate(options, "a.webp").frames;
    const std::vector<Image> loop = animate(options + " --loop", "a.webp").frames;
    ASSERT_EQ(loop.size(), 20);
    const double step = meanDifference(loop[9], loop[10]);
    EXPECT_LT(meanDifference(loop.back(), loop.front()), 1.3 * step);
    EXPECT_GT(meanDifference(cut.back(), cut.front()), 4 * step);
    const Image black = plainImage(96, 96, {0, 0, 0, 255});
    EXPECT_NEAR(meanDifference(loop[5], black) / meanDifference(cut[5], black), 1, 0.15) << "as many particles";
}

TEST_F(Render, ALoopsRoundsMergeIntoOneBody) {
    m_folder.write("jet.mote", R"({"mote": 2, "parameters": {"Size": 40, "Lifetime": 2, "Softness": 1, "Color": "#00f",
            "Material": {"threshold": {"edgeWidth": 0.3, "edgeColor": "#f00"}}},
        "effectors": [{"type": "StreamEmitter", "rate": 30}, {"type": "Travel", "speed": 100, "direction": 90}]})");
    const std::string options = "jet.mote --time 3 --duration 0.7 --frames 3 --size 64x160 --scale 1 --quality 100";
    for (const Image& frame : animate(options + " --loop", "a.webp").frames) {
        for (unsigned y = 0; y < frame.height; ++y) {
            ASSERT_THAT(rgbaAt(frame, 32, y), ElementsAre(0, 0, 255, 255)) << "an outline crosses it at " << y;
        }
    }
}

TEST_F(Render, ThePixelExplosionHasOnlyItsOwnColours) {
    std::set<int> colors;
    for (const Image& frame :
         animate("pixel_explosion --frames 24 --size 255x256 --scale 1 --background 87ceeb --quality 100", "a.webp")
             .frames) {
        for (unsigned pixel = 0; pixel < frame.width * frame.height; ++pixel) {
            const auto rgba = rgbaAt(frame, pixel, 0);
            colors.insert(rgba[0] * 0x10000 + rgba[1] * 0x100 + rgba[2]);
        }
    }
    EXPECT_THAT(colors, ElementsAre(0x443c58, 0x6c6080, 0x87ceeb, 0x8c1c30, 0xe03c20, 0xff8c20, 0xffd840, 0xfffce8));
}

} // namespace
} // namespace mote::test
