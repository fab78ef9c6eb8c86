#include "floor.hpp"
#include "mote/tbb_executor.hpp"
#include "osg_fountains.hpp"
#include "scenes.hpp"
#include "stages.hpp"
#include "workloads.hpp"

#include <numbers>

namespace mote::bench {
namespace {

/// Red is full in the fountain, so it tells by how much the colour was premultiplied.
void addQuad(QuadCheck& check, Vec2 center, Vec2 across, Color color) {
    check.add(center, across, color.r > 0 ? color.g / color.r : 0, color.a);
}

void checkOutput(Stages& stages, const std::string& contender, std::size_t particles) {
    QuadCheck quads;
    stages.batch.build(stages.manager);
    for (auto quad = stages.batch.vertices(); !quad.empty(); quad = quad.subspan(6)) {
        addQuad(quads, (quad[0].position + quad[2].position) / 2.f, quad[1].position - quad[0].position, quad[0].color);
    }
    quads.require(contender, particles);

    QuadCheck instances;
    stages.batch.build(stages.manager, {.primitive = Primitive::instances});
    for (const SpriteInstance& instance : stages.batch.instances().sprites) {
        const float angle = static_cast<float>(instance.turn) * std::numbers::pi_v<float> / 32768;
        const float width = 2 * instance.halfSize.x;
        addQuad(instances, instance.center, {width * std::cos(angle), width * std::sin(angle)}, instance.color);
    }
    instances.require(contender + "'s instances", particles);
}

} // namespace

std::vector<Row> raceFountains(const std::string& workload, std::size_t systems, std::size_t particlesEach) {
    const std::size_t particles = systems * particlesEach;
    const ParticleSystem fountain = test::fountain(particlesEach);
    TbbExecutor twoThreads{2};
    Stages ours{Effect{fountain}, systems};
    Stages threaded{Effect{fountain}, systems, &twoThreads};
    Floor floor{particles};
    OsgFountains peer{systems, particlesEach};
    for (int frame = 0; frame < 180; ++frame) {
        peer.update();
    }
    checkOutput(ours, "Mote", particles);
    checkOutput(threaded, "Mote on two threads", particles);
    peer.readBack().require("osgParticle", particles);

    std::vector<Frame> frames;
    for (std::size_t stage = 0; stage < stageNames.size(); ++stage) {
        frames.insert(frames.end(), {ours.frame(stage), threaded.frame(stage), floor.frame(stage)});
    }
    for (const bool withQuads : {false, true}) {
        frames.emplace_back([&peer, withQuads, living = peer.living()] {
            peer.update();
            if (withQuads) {
                peer.buildQuads();
            }
            return living;
        });
    }
    const std::vector<double> times = race(frames);

    std::vector<Row> rows;
    rows.reserve(2 * stageNames.size());
    for (std::size_t stage = 0; stage < stageNames.size(); ++stage) {
        rows.push_back({workload, stageNames[stage], times[3 * stage], times[times.size() - (stage == 0 ? 2 : 1)],
                        std::nullopt, times[3 * stage + 2], systems == 1 ? particles : 0});
    }
    for (std::size_t stage = 0; stage < stageNames.size(); ++stage) {
        rows.push_back({workload, stageNames[stage] + std::string{", 2 threads"}, times[3 * stage + 1], std::nullopt,
                        times[3 * stage]});
    }
    return rows;
}

} // namespace mote::bench
