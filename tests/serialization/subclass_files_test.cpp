#include "mote/default_library.hpp"
#include "mote/effect_file.hpp"
#include "mote/snapshot.hpp"
#include "subclasses.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class SubclassFiles : public testing::Test {
protected:
    SubclassFiles() { game::addTypes(m_library); }

    Library m_library = standardLibrary();
};

TEST_F(SubclassFiles, EachLoadsAsItself) {
    ParticleSystem system{m_library.loadFromMemory(R"({"mote": 2, "effectors": [
        {"type": "Burst", "count": 1},
        {"type": "StartPosition", "shape": {"type": "LoweredSpot", "x": 10, "y": 20}},
        {"type": "RisingSwirl", "lift": 50, "strength": {"type": "AlwaysMore", "extra": 2}},
        {"type": "Motion"}]})",
                                                   "scene.mote")};
    EXPECT_TRUE(isNear(game::firstAcceleration(system), game::sceneAcceleration));
}

TEST_F(SubclassFiles, EachIsSavedAsItself) {
    const std::string text = effectFileText(game::sceneOfSubclasses(), m_library);
    EXPECT_THAT(text,
                AllOf(HasSubstr(R"("RisingSwirl")"), HasSubstr(R"("LoweredSpot")"), HasSubstr(R"("AlwaysMore")")));
    ParticleSystem system{m_library.loadFromMemory(text, "scene.mote")};
    EXPECT_TRUE(isNear(game::firstAcceleration(system), game::sceneAcceleration));
}

TEST_F(SubclassFiles, EachComesBackFromASnapshotAsItself) {
    ParticleSystem system;
    loadSnapshot(system, saveSnapshot(game::sceneOfSubclasses(), m_library), m_library);
    EXPECT_TRUE(isNear(game::firstAcceleration(system), game::sceneAcceleration));
}

/// It overrides all that its parent does, so the compiler cannot see whose name it has.
struct NamelessSwirl : game::Swirl {
    void describe(Fields& f) override { Swirl::describe(f); }
    void update(Batch& b) const override { b[force].x += b[strength]; }
};

TEST_F(SubclassFiles, AnInheritedNameIsRefusedWithWhatToWrite) {
    const auto saysWhatToWrite = AllOf(HasSubstr("NamelessSwirl"), HasSubstr("static constexpr auto name"));
    EXPECT_THAT(errorOf([&] { m_library.add<NamelessSwirl>(); }), saysWhatToWrite);
    EXPECT_THAT(errorOf([&] { static_cast<void>(effectFileText(make({NamelessSwirl{}, Motion{}}), m_library)); }),
                saysWhatToWrite);
}

} // namespace
} // namespace mote::test
