#include "scenes.hpp"
#include "screen.hpp"
#include "stages.hpp"
#include "workloads.hpp"

namespace mote::bench {
namespace {

Stages fountainsWith(const Material& material) {
    ParticleSystem system = test::fountain(500);
    system.set(param::material, material);
    system.set(param::erosion, 0.3f);
    return {Effect{system}, 20};
}

} // namespace

std::vector<Row> raceMaterials() {
    Screen screen;
    screen.canvas.setView({{0, 0}, {1920, 1080}});
    const auto wholeFrame = [&](Stages& stages) { return screen.frame(stages.manager, stages.frame(0), true); };
    Stages plain = fountainsWith({});
    Stages shaded = fountainsWith({.erosion = Erosion{}});
    std::vector<Row> rows;
    for (const std::size_t stage : {1U, 2U}) {
        const Frame built = [&, update = shaded.frame(0)] {
            const std::size_t living = update();
            shaded.batch.build(shaded.manager, {.primitive = primitiveOf(stage),
                                                .acceptsMaterial = [](const Material&) { return true; }});
            return living;
        };
        const std::vector<double> times = race(std::array{built, plain.frame(stage)});
        rows.push_back({"materials", std::string{"any, "} + stageNames[stage], times[0], std::nullopt, times[1]});
    }
    for (const auto& [name, material] : std::initializer_list<std::pair<const char*, Material>>{
             {"nearest", {.nearest = true}},
             {"blendsFrames", {.blendsFrames = true}},
             {"scrolls", {.scrolls = true}},
             {"mask", {.mask = Mask{}}},
             {"ramp", {.ramp = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {1, 1, 1}}}},
             {"erosion", {.erosion = Erosion{.edgeWidth = 0.1f}}},
             {"shader", {.shader = {"dim", "vec4 shade(Fragment f) { return f.color * f.uv.x; }"}}},
             {"distortion", {.distortion = Distortion{}}},
             {"threshold", {.threshold = Threshold{}}},
             {"pixelSize", {.pixelSize = 4}},
             {"glow", {.glow = Glow{}}}}) {
        Stages stages = fountainsWith(material);
        const std::vector<double> times = race(std::array<Frame, 2>{wholeFrame(stages), wholeFrame(plain)}, 3);
        rows.push_back({"materials", name + std::string{", whole frame"}, times[0], std::nullopt, times[1]});
    }
    return rows;
}

} // namespace mote::bench
