#include "contest.hpp"
#include "mote/manager.hpp"
#include "mote/tbb_executor.hpp"
#include "mote/vertex_batch.hpp"
#include "osg_fountains.hpp"
#include "scenes.hpp"
#include "workloads.hpp"

#include <algorithm>

namespace mote::bench {
namespace {

constexpr int warmUpFrames = 180;

class MoteFountains {
public:
    MoteFountains(std::size_t systems, std::size_t particlesEach, Executor* executor) : m_manager(1, executor) {
        const Effect effect{test::fountain(particlesEach)};
        for (std::size_t count = 0; count < systems; ++count) {
            m_manager.play(effect);
        }
        for (int frame = 0; frame < warmUpFrames; ++frame) {
            update();
        }
    }

    void update() { m_manager.update(frameSeconds); }
    void buildQuads() { m_batch.build(m_manager); }
    [[nodiscard]] std::size_t living() const { return m_manager.counts().living; }

    [[nodiscard]] QuadCheck readBack() {
        buildQuads();
        QuadCheck check;
        for (auto quad = m_batch.vertices(); !quad.empty(); quad = quad.subspan(6)) {
            // Red is full in the fountain, so it tells by how much the colour was premultiplied.
            const Color color = Color::from(quad[0].color);
            check.add(Vec2::from((quad[0].position + quad[2].position) / 2.f),
                      Vec2::from(quad[1].position - quad[0].position), color.r > 0 ? color.g / color.r : 0, color.a);
        }
        return check;
    }

private:
    Manager m_manager;

    VertexBatch m_batch;
};

/// The count is taken once: it wavers by less than the timings do, and taking it is no part of a frame.
template <class Fountains>
void addFrames(std::vector<Frame>& frames, Fountains& fountains) {
    const std::size_t living = fountains.living();
    frames.emplace_back([&fountains, living] {
        fountains.update();
        return living;
    });
    frames.emplace_back([&fountains, living] {
        fountains.update();
        fountains.buildQuads();
        return living;
    });
}

} // namespace

std::vector<Row> raceFountains(const std::string& workload, std::size_t systems, std::size_t particlesEach) {
    TbbExecutor twoThreads{2};
    MoteFountains ours{systems, particlesEach, nullptr};
    MoteFountains threaded{systems, particlesEach, &twoThreads};
    OsgFountains peer{systems, particlesEach};
    for (int frame = 0; frame < warmUpFrames; ++frame) {
        peer.update();
    }
    ours.readBack().require("Mote", systems * particlesEach);
    threaded.readBack().require("Mote on two threads", systems * particlesEach);
    peer.readBack().require("osgParticle", systems * particlesEach);

    std::vector<Frame> frames;
    addFrames(frames, ours);
    addFrames(frames, peer);
    addFrames(frames, threaded);
    const std::vector<double> times = race(frames);
    return {{workload, "update", times[0], times[2]},
            {workload, "triangles", times[1], times[3]},
            {workload, "update, 2 threads", times[4], std::nullopt, times[0]},
            {workload, "triangles, 2 threads", times[5], std::nullopt, times[1]}};
}

} // namespace mote::bench
