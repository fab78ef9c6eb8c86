#include "contest.hpp"
#include "mote/effectors.hpp"
#include "mote/particle_system.hpp"
#include "workloads.hpp"

#include <array>
#include <cmath>

namespace mote::bench {
namespace {

constexpr std::size_t drifters = 10'000;

struct Candidate {
    std::string label;
    Effector effector;
};

/// Particles that live 2 s and drift; the effector goes before `Motion`, or after it if it has to.
ParticleSystem drifting(const Effector& effector) {
    ParticleSystem system{"drift"};
    system.set(param::lifetime, 2);
    system.set(param::sheet, {.columns = 8});
    system.add(StreamEmitter{drifters / 2.f});
    system.add(StartVelocity{{50, 150}});
    system.add(Motion{});
    if (effector) {
        system.insert(2, effector);
        if (!system.validate().empty()) {
            system.remove(2);
            system.add(effector);
        }
    }
    system.update(2.0);
    return system;
}

std::vector<Candidate> updaters() {
    const Colliders::Tiles tiles{{-320, 96}, {32, 32}, 20, std::vector<std::uint8_t>(40, 1)};
    return {{"Gravity", Gravity{}},
            {"Gravity, random", Gravity{Range{Vec2{0, 100}, Vec2{0, 200}}}},
            {"Drag", Drag{}},
            {"Drag, random", Drag{{1, 2}}},
            {"Wind, gusts", Wind{.gusts = 0.5f}},
            {"Attractor", Attractor{}},
            {"Vortex", Vortex{}},
            {"Turbulence", Turbulence{}},
            {"Motion", Motion{}},
            {"Travel", Travel{100, {0, 360}}},
            {"Spin", Spin{{-90, 90}}},
            {"Orbit", Orbit{}},
            {"SpeedLimit", SpeedLimit{100}},
            {"Collide, plane", Collide{.colliders = {.planes = {{{0, 96}}}}}},
            {"Collide, tiles", Collide{.colliders = {.tiles = tiles}}},
            {"Trigger", Trigger{}},
            {"Pulse", Pulse{}},
            {"Trail", Trail{}},
            {"Animate, 2 keys", Animate{param::size, {1, 0}}},
            {"Animate, eased", Animate{param::size, {{0, 1, Ease::outSine}, {1, 0}}}},
            {"Animate, 4 colours", Animate{param::color, {Color{}, Color{1, 1, 0}, Color{1, 0, 0}, Color{0, 0, 0}}}},
            {"Animate, 65 keys", Animate{param::size, Curve::bake([](float t) { return std::sqrt(t); })}},
            {"Fade", Fade{0.1f, 0.5f}},
            {"Flipbook", Flipbook{12}}};
}

std::vector<Candidate> starters() {
    const auto image = std::make_shared<Image>(64, 64, std::vector<std::uint8_t>(std::size_t{4} * 64 * 64, 255));
    return {{"StartValue, Range", StartValue{param::size, Range{}}},
            {"StartValue, Between", StartValue{param::size, Between{}}},
            {"StartValue, Gaussian", StartValue{param::size, Gaussian{}}},
            {"StartValue, Choice", StartValue{param::size, Choice{}}},
            {"StartValue, Clamped", StartValue{param::size, Clamped{}}},
            {"StartVelocity", StartVelocity{}},
            {"StartPosition, Point", StartPosition{}},
            {"StartPosition, Line", StartPosition{Line{}}},
            {"StartPosition, Polyline", StartPosition{Polyline{}}},
            {"StartPosition, Box", StartPosition{Box{}}},
            {"StartPosition, Disc", StartPosition{Disc{}}},
            {"StartPosition, Sphere", StartPosition{Sphere{}}},
            {"StartPosition, Cone", StartPosition{Cone{}}},
            {"StartPosition, ImageShape", StartPosition{ImageShape{{.image = image}}}}};
}

std::vector<Candidate> emitters() {
    constexpr float perFrame = drifters;
    return {{"StreamEmitter", StreamEmitter{60 * perFrame}},
            {"Burst", Burst{perFrame, 0, 0, 1.f / 60}},
            {"DistanceEmitter", DistanceEmitter{1}},
            {"SubEmitter", SubEmitter{event::born, 10}}};
}

/// Times whole frames of births, each of which is cleared away.
Frame birthFrame(const Effector& effector, bool isEmitter) {
    auto root = std::make_shared<ParticleSystem>("births", 2 * drifters);
    if (effector.as<SubEmitter>() != nullptr) {
        root->add(StreamEmitter{6 * drifters});
        root->addChild(ParticleSystem{"child", 2 * drifters}).add(effector);
    } else if (effector) {
        root->add(effector);
    }
    return [root, isEmitter, moves = effector.as<DistanceEmitter>() != nullptr] {
        root->clear();
        if (!isEmitter) {
            return root->emit(drifters);
        }
        root->teleportTo({});
        root->moveTo({.position = {moves ? float{drifters} : 0, 0}});
        root->update(frameSeconds);
        return drifters;
    };
}

Frame updateFrame(const Effector& effector) {
    return [system = std::make_shared<ParticleSystem>(drifting(effector))] {
        system->update(frameSeconds);
        // Which runs the effectors that only drawing depends on.
        for (std::size_t index = 0; index < system->particles().sliceCount(); ++index) {
            system->particles().visitSlice(index, [](const Slice&) {});
        }
        return drifters;
    };
}

} // namespace

std::vector<Row> raceEffectors() {
    std::vector<Row> rows;
    const auto compare = [&](const char* workload, const std::string& label, const Frame& with, const Frame& without) {
        const std::vector<double> times = race(std::array{with, without});
        rows.push_back({workload, label, times[0], std::nullopt, times[1]});
    };
    for (const auto& [label, effector] : updaters()) {
        compare("each frame", label, updateFrame(effector), updateFrame({}));
    }
    for (const auto& [label, effector] : starters()) {
        compare("each birth", label, birthFrame(effector, false), birthFrame({}, false));
    }
    for (const auto& [label, effector] : emitters()) {
        compare("each birth", label, birthFrame(effector, true), birthFrame({}, false));
    }
    return rows;
}

} // namespace mote::bench
