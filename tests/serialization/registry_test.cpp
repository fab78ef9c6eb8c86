#include "support.hpp"

#include "allocations.hpp"
#include "mote/default_library.hpp"
#include "mote/fields.hpp"

#include <regex>

namespace mote::test {
namespace {

/// Counts the numeric fields of a part, and sets the chosen one to an end of its range.
class Extremist final : public Fields {
public:
    Extremist(std::size_t chosen, bool greatest) : m_chosen(chosen), m_greatest(greatest) {}

    std::size_t count = 0;
    std::vector<std::string> undocumented;

private:
    [[nodiscard]] std::optional<float> extreme(std::string_view name, const FieldInfo& info) {
        if (info.help.empty()) {
            undocumented.emplace_back(name);
        }
        return count++ == m_chosen ? std::optional{m_greatest ? std::min(info.max, limits::magnitude) : info.min}
                                   : std::nullopt;
    }

    void onNumbers(std::string_view name, Numbers& value, bool /*resizable*/, const FieldInfo& info) override {
        if (const auto end = extreme(name, info)) {
            std::fill_n(value.values.begin(), value.count, *end);
        }
    }
    void onInteger(std::string_view name, std::int64_t& value, const FieldInfo& info) override {
        value = static_cast<std::int64_t>(extreme(name, info).value_or(value));
    }
    void onSequence(std::string_view name, const Sequence& sequence, const FieldInfo& info) override {
        if (sequence.isOptional && sequence.size == 0 && count == m_chosen) {
            sequence.resize(1);
            sequence.element(*this, name, 0);
        } else if (sequence.isOptional && sequence.size == 0) {
            ++count;
        } else {
            Fields::onSequence(name, sequence, info);
        }
    }

    std::size_t m_chosen;
    bool m_greatest;
};

/// The registered default, with what it cannot do without.
Part completed(Part part) {
    if (auto* start = part.as<StartValue>()) {
        *start = {param::size, 5};
    } else if (auto* animate = part.as<Animate>()) {
        animate->parameter = param::size;
    } else if (auto* formula = part.as<Formula>()) {
        *formula = {param::size, "9 * noise(Age, random())"};
    } else if (auto* curve = part.as<StartCurve>()) {
        *curve = {.parameter = param::size, .by = param::birthIndex};
    } else if (auto* shape = part.as<ImageShape>()) {
        shape->image.image = std::make_shared<Image>(1, 1, std::vector<std::uint8_t>{0, 0, 0, 255});
    } else if (auto* collide = part.as<Collide>()) {
        collide->colliders = {{{{0, 20}}}, {{}}, {{}}, {{{-40, 0}, 20}}, {{-50, -60}, {32, 32}, 2, {1, 1}}};
    }
    return part;
}

/// A moving, mortal stream in 3D, in the child of another, with the part at work in it.
ParticleSystem hosting(const Part& part) {
    Effector effector;
    if (part.kind() == Part::Kind::effector) {
        static_cast<Part&>(effector) = part;
    } else if (part.kind() == Part::Kind::shape) {
        StartPosition start;
        static_cast<Part&>(start.shape) = part;
        effector = start;
    } else {
        StartValue start{param::size};
        static_cast<Part&>(start.value.distribution) = part;
        effector = start;
    }
    auto parent = make({StreamEmitter{30}, StartValue{param::lifetime, 0.1f}}, {.capacity = 10, .is3d = true});
    ParticleSystem& host = parent.addChild(make(
        {StreamEmitter{50}, StartValue{param::lifetime, 0.4f}, StartVelocity{}, Motion{}}, {.capacity = 64}, "host"));
    host.insert(3, effector);
    if (!parent.validate().empty()) { // It is one of those that go after Motion.
        host.remove(3);
        host.add(effector);
    }
    return parent;
}

void play(ParticleSystem& system) {
    for (int frame = 0; frame < 15; ++frame) {
        system.moveTo({.position = system.settings().pose.position + Vec3{7, 0}});
        system.update(1.0 / 30);
    }
}

class EveryType : public testing::TestWithParam<std::size_t> {
protected:
    Part m_part = completed(library().types()[GetParam()]);
};

TEST_P(EveryType, ValidatesClonesAndSurvivesAFileUnchanged) {
    auto system = hosting(m_part);
    ASSERT_EQ(std::string{Error{system.validate()}.what()}, "");
    const TemporaryFolder folder;
    saveEffect(system, folder / "e.mote");
    const std::string saved = folder.read("e.mote");
    ParticleSystem loaded{loadEffect(folder / "e.mote")};
    saveEffect(loaded, folder / "e.mote");
    EXPECT_EQ(folder.read("e.mote"), saved);

    play(system);
    auto copy = system.clone();
    play(loaded);
    for (ParticleSystem* each : {&system, &copy, &loaded}) {
        play(*each);
    }
    EXPECT_GT(living(system.child("host")), 0);
    EXPECT_EQ(bits(copy), bits(system));
    EXPECT_EQ(bits(loaded), bits(system));
}

TEST_P(EveryType, AllocatesNothingOnceWarm) {
    auto system = hosting(m_part);
    play(system);
    EXPECT_EQ(allocationsIn([&] { play(system); }), 0);
}

TEST_P(EveryType, ExplainsEachFieldAndStaysFiniteAtItsExtremes) {
    Extremist survey{SIZE_MAX, false};
    m_part.describe(survey);
    EXPECT_THAT(survey.undocumented, testing::IsEmpty());
    for (std::size_t field = 0; field < survey.count; ++field) {
        for (const bool greatest : {false, true}) {
            Part part = m_part;
            Extremist extremist{field, greatest};
            part.describe(extremist);
            auto system = hosting(part);
            if (system.validate().empty()) { // A rule between fields may forbid it.
                play(system);
                EXPECT_TRUE(allFinite(system))
                    << "field " << field << (greatest ? " at its greatest" : " at its least");
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryType, testing::Range<std::size_t>(0, library().types().size()),
                         [](const auto& index) { return std::string{library().types()[index.param].name()}; });

TEST(Presets, EachShowsSomethingDropsNothingAndNeedsNoArt) {
    for (const auto& [name, entry] : library().presets()) {
        ParticleSystem system{preset(name)};
        run(system, 12, 30);
        EXPECT_GT(system.counts().born, 10) << name;
        EXPECT_EQ(system.counts().dropped, 0) << name;
        EXPECT_TRUE(allFinite(system)) << name;
        const std::regex art{R"re("([Tt]exture|shader)": (?!"mote:|""))re"};
        EXPECT_FALSE(std::regex_search(effectFileText(system, library()), art)) << name;
        EXPECT_TRUE(entry.description.ends_with('.')) << name;
        EXPECT_EQ(preset(name), preset(name));
    }
}

} // namespace
} // namespace mote::test
