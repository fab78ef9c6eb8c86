#include "battle.hpp"
#include "contest.hpp"
#include "mote/default_library.hpp"
#include "mote/detail/files.hpp"
#include "mote/effectors.hpp"
#include "scenes.hpp"
#include "workloads.hpp"

#include <array>

namespace mote::bench {
namespace {

/// Each gives a file of about `bytes`.
std::string manyChildren(std::size_t bytes) {
    const ParticleSystem child{Battle::effect("campfire")};
    ParticleSystem root;
    for (std::size_t count = bytes / effectFileText(child, library()).size() * 9 / 10; count > 0; --count) {
        ParticleSystem copy = child.clone();
        copy.rename(std::to_string(count));
        root.addChild(std::move(copy));
    }
    return effectFileText(root, library());
}

std::string manyEmitters(std::size_t bytes) {
    const std::string emitter = detail::readWholeFile(MOTE_FIXTURES "/jet.p", limits::fileSize) + "\n\n";
    std::string text;
    while (text.size() < bytes) {
        text += emitter;
    }
    return text;
}

std::string longChain(std::size_t bytes) {
    std::string text =
        R"({"lifetime": {"min": 1, "max": 1}, "spawnType": "polygonalChain", "spawnPolygon": [{"x": 0, "y": 0})";
    while (text.size() < bytes) {
        text += ",\n    {\"x\": " + std::to_string(text.size() % 997) + ".5, \"y\": 120.25}";
    }
    return text + "]}";
}

/// Each call moves every segment of a file, and saves over that.
Frame savingOfSegments(const std::filesystem::path& file, std::size_t count) {
    Collide collide;
    for (std::size_t index = 0; index < count; ++index) {
        collide.colliders.segments.push_back({.from = {static_cast<float>(index), 0}});
    }
    return [file, collide, count]() mutable {
        for (Colliders::Segment& segment : collide.colliders.segments) {
            ++segment.to.y;
        }
        saveEffect(Definition{.effectors = {Burst{1}, Motion{}, collide}}, file, library());
        return count;
    };
}

Row raceSaving() {
    const std::filesystem::path small = std::filesystem::temp_directory_path() / "mote-bench-small.mote";
    const std::filesystem::path large = std::filesystem::temp_directory_path() / "mote-bench-large.mote";
    const std::vector<double> times = race(std::array{savingOfSegments(small, 1000), savingOfSegments(large, 10'000)});
    remove(small);
    remove(large);
    return {"loading", "saving, a segment of 10k", times[1], std::nullopt, times[0]};
}

} // namespace

std::vector<Row> raceLoading() {
    std::vector<Row> rows;
    for (const auto& [name, make] :
         {std::pair{"big.mote", &manyChildren}, {"big.p", &manyEmitters}, {"big.json", &longChain}}) {
        const auto load = [path = std::string{name}](std::string text) {
            return [path, text = std::move(text)] {
                Diagnostics unprinted;
                static_cast<void>(library().loadFromMemory(text, MOTE_FIXTURES "/" + path, {}, &unprinted));
                return text.size();
            };
        };
        const std::vector<double> times = race(std::array<Frame, 2>{load(make(100'000)), load(make(1'000'000))});
        rows.push_back({"loading", name + std::string{", a byte of 1 MB"}, times[1], std::nullopt, times[0]});
    }
    rows.push_back(raceSaving());
    return rows;
}

} // namespace mote::bench
