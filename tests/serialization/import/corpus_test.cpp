#include "importing.hpp"
#include "mote/detail/files.hpp"
#include "mote/draw_order.hpp"

#include <clocale>
#include <cmath>
#include <fstream>
#include <iterator>
#include <ranges>
#include <sstream>

namespace mote::test {
namespace {

using testing::HasSubstr;

/// Count, mean and deviation of x, the same of y, mean alpha and mean width, pooled over seeds.
using Statistics = std::array<double, 7>;

Statistics statistics(const Effect& effect, double seconds, int rate) {
    constexpr double enoughParticles = 4000;
    Statistics sums{};
    std::uint64_t seeds = 0;
    while (seeds < 16 || (seeds < 100 && sums[0] < enoughParticles)) {
        ParticleSystem root{effect, ++seeds};
        run(root, seconds, rate);
        forEachDrawn(root, [&](const ParticleSystem& system) {
            for (const Particle particle : system.particles()) {
                const Sprite sprite = particle.sprite();
                const Vec3 p = sprite.position;
                const Statistics terms{
                    1, p.x, p.x * p.x, p.y, p.y * p.y, std::clamp(sprite.color.a, 0.f, 1.f), sprite.size.x};
                std::ranges::transform(sums, terms, sums.begin(), std::plus{});
            }
        });
    }
    const auto average = [&](std::size_t k) { return sums[k] / std::max(1.0, sums[0]); };
    const auto deviation = [&](std::size_t k) {
        return std::sqrt(std::max(0.0, average(k + 1) - average(k) * average(k)));
    };
    return {sums[0] / static_cast<double>(seeds),
            average(1),
            deviation(1),
            average(3),
            deviation(3),
            average(5),
            average(6)};
}

/// Real files, which are not part of the project.
class Corpus : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(m_corpus / "SOURCES.tsv")) {
            GTEST_SKIP() << "no corpus at " << m_corpus;
        }
    }

    /// Each row after the header, as its first cell and the rest.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> rowsOf(const char* name) const {
        std::ifstream table{m_corpus / name};
        std::vector<std::pair<std::string, std::string>> rows;
        for (std::string file, rest; std::getline(table, file, '\t') && std::getline(table, rest);) {
            rows.emplace_back(file, rest);
        }
        return {rows.begin() + 1, rows.end()};
    }

    /// Each row is a file, a time, and the leading figures of `Statistics`.
    void expectFiguresOf(const char* table, int rate) const {
        const auto rows = rowsOf(table);
        ASSERT_FALSE(rows.empty());
        for (const auto& [file, figures] : rows) {
            std::istringstream cells{figures};
            double seconds = 0;
            cells >> seconds;
            std::vector<double> expected{std::istream_iterator<double>{cells}, {}};
            ASSERT_THAT(expected.size(), testing::AnyOf(6, 7)) << file;
            Diagnostics warnings;
            // The table's time is a whole number of frames, to six places.
            const Statistics actual =
                statistics(loadEffect(m_corpus / file, &warnings), std::round(seconds * 60) / 60, rate);
            const double reach = 0.15 * std::max(10.0, std::hypot(std::hypot(expected[1], expected[2]),
                                                                  std::hypot(expected[3], expected[4])));
            const Statistics tolerance{0.15 * expected[0] + 2, reach, reach, reach, reach, 0.08,
                                       0.15 * expected.back()};
            for (std::size_t k = 0; k < expected.size(); ++k) {
                EXPECT_NEAR(actual[k], expected[k], tolerance[k])
                    << file << ", figure " << k << ", at " << rate << " Hz";
            }
        }
    }

    std::filesystem::path m_corpus = MOTE_CORPUS;
};

TEST_F(Corpus, BehavesAsItsOwnRuntimesDo) {
    expectFiguresOf("expected.tsv", 60);
}

TEST_F(Corpus, BehavesAsLibGdxDoesAtAnyRate) {
    for (const int rate : {30, 60, 144}) {
        expectFiguresOf("expected-gdx.tsv", rate);
    }
}

TEST_F(Corpus, ImagesInAnAtlasAreFoundWithNoOption) {
    int systems = 0;
    for (const auto& [file, rest] : rowsOf("SOURCES.tsv")) {
        if (file.starts_with("atlas/") && rest.starts_with("gdx\t")) {
            Diagnostics warnings;
            forEachDrawn(ParticleSystem{loadEffect(m_corpus / file, &warnings)}, [&](const ParticleSystem& system) {
                if (system.childCount() == 0) {
                    EXPECT_NE(system.get(param::texture).image, nullptr) << file;
                    ++systems;
                }
            });
            EXPECT_THAT(warnings, testing::IsEmpty()) << file;
        }
    }
    EXPECT_GT(systems, 0);
}

/// The pixels and frames of each system that is drawn.
std::vector<std::pair<std::vector<std::uint8_t>, std::vector<Region>>> artOf(const ParticleSystem& root) {
    std::vector<std::pair<std::vector<std::uint8_t>, std::vector<Region>>> art;
    forEachDrawn(root, [&](const ParticleSystem& system) {
        if (const Texture texture = system.get(param::texture); texture.size != Vec2{}) {
            art.emplace_back(library().loadImage(texture)->pixels, system.get(param::sheet).regions);
        }
    });
    return art;
}

TEST_F(Corpus, EachFileLoadsAndIsTheSameOnceConverted) {
    const TemporaryFolder folder;
    int files = 0;
    for (const auto& [file, rest] : rowsOf("SOURCES.tsv")) {
        if (!rest.starts_with(file.starts_with("atlas/") ? "gdx\t" : file.substr(0, file.find('/')) + '\t')) {
            continue; // A licence or an image.
        }
        SCOPED_TRACE(file);
        ++files;
        ParticleSystem original{loadEffect(m_corpus / file)};
        saveEffect(original, folder / "converted.mote");
        const std::string text = folder.read("converted.mote");
        ParticleSystem converted{loadEffect(folder / "converted.mote")};
        saveEffect(converted, folder / "converted.mote");
        EXPECT_TRUE(folder.read("converted.mote") == text);

        for (const double seconds : {0.1, 0.6}) {
            run(original, seconds, 20);
            run(converted, seconds, 20);
            EXPECT_EQ(converted.checksum(), original.checksum());
            EXPECT_TRUE(artOf(converted) == artOf(original));
        }
    }
    EXPECT_GT(files, 0);
}

class AnyFormat : public Importing, public testing::WithParamInterface<const char*> {
protected:
    AnyFormat() : Importing(GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(, AnyFormat,
                         testing::Values("jet.pex", "jet.plist", "jet.p", "legacy.json", "behaviors.json"));

TEST_P(AnyFormat, ReadsTheSameAsPeopleSaveIt) {
    const std::string clean = fixture(GetParam());
    const auto expected = bits(at(0.7, clean));
    ASSERT_FALSE(expected.empty());

    std::string windows = "\xEF\xBB\xBF";
    for (const char letter : clean) {
        windows += letter == '\n' ? std::string{" \r\n"} : std::string{letter};
    }
    EXPECT_EQ(bits(at(0.7, windows)), expected);

    const std::filesystem::path accented = m_folder / "Mes effets à moi";
    std::filesystem::create_directory(accented);
    for (const char* image : {"dot.png", "tall.png"}) {
        std::filesystem::rename(m_folder / image, accented / image);
    }
    m_fileName = "Mes effets à moi/" + m_fileName;
    std::ranges::transform(m_fileName | std::views::drop(m_fileName.rfind('.')), &m_fileName[m_fileName.rfind('.')],
                           [](char letter) { return static_cast<char>(std::toupper(letter)); });
    EXPECT_EQ(bits(at(0.7, clean)), expected);
}

TEST_P(AnyFormat, ReadsTheSameInAGermanLocale) {
    const std::string text = fixture(GetParam());
    const auto expected = bits(at(0.7, text));
    std::locale german;
    try {
        german = std::locale{"de_DE.UTF-8"};
    } catch (const std::runtime_error&) {
        GTEST_SKIP() << "this machine has no German locale";
    }
    const std::locale former = std::locale::global(german);
    saveEffect(at(0, text), m_folder / "converted.mote");
    ParticleSystem converted{loadEffect(m_folder / "converted.mote")};
    std::locale::global(former);
    run(converted, 0.7);
    EXPECT_EQ(bits(converted), expected);
}

TEST_P(AnyFormat, LoadsFromMemoryOrThroughTheGamesReader) {
    const std::string text = fixture(GetParam());
    const auto expected = bits(at(0.7, text));
    Library packed = standardLibrary();
    packed.readFile = [&](const std::filesystem::path& path, std::size_t limit) {
        return path.parent_path() == "pack" ? detail::readWholeFile(m_folder / toUtf8(path.filename()), limit)
                                            : throw Error{"cannot be read"};
    };
    for (const Effect& effect :
         {packed.load("pack/" + m_fileName), packed.loadFromMemory(text, "pack/" + m_fileName)}) {
        ParticleSystem system{effect};
        run(system, 0.7);
        EXPECT_EQ(bits(system), expected);
    }
}

TEST_P(AnyFormat, AFileThatIsCutOffIsRefused) {
    const std::string whole = fixture(GetParam());
    // A libGDX file may name no image.
    const std::size_t needed = std::min(whole.find("Paths -"), whole.size() - 2);
    for (std::size_t length = 1; length < needed; length += 7) {
        EXPECT_THAT(errorOf([&] { static_cast<void>(library().loadFromMemory(whole.substr(0, length), GetParam())); }),
                    HasSubstr("cut off"))
            << length;
    }
}

} // namespace
} // namespace mote::test
