#include "osg_fountains.hpp"

#include "contest.hpp"

#include <osg/FrameStamp>
#include <osg/NodeVisitor>
#include <osg/RenderInfo>
#include <osgParticle/AccelOperator>
#include <osgParticle/DampingOperator>
#include <osgParticle/ModularEmitter>
#include <osgParticle/ModularProgram>
#include <osgParticle/ParticleSystem>
#include <osgParticle/RandomRateCounter>

#include <numbers>
#include <random>

namespace {

/// While set, the quads that osgParticle would upload are added to it.
mote::bench::QuadCheck* reading = nullptr;

} // namespace

// These two replace the library's, so that building the quads can be timed with no display.
void osgParticle::ParticleSystem::ArrayData::dispatchArrays(osg::State& /*state*/) {
    for (std::size_t first = 0; reading != nullptr && first + 3 < vertices->size(); first += 4) {
        const osg::Vec3 center = ((*vertices)[first] + (*vertices)[first + 2]) / 2;
        const osg::Vec3 across = (*vertices)[first + 1] - (*vertices)[first];
        reading->add({center.x(), center.y()}, {across.x(), across.y()}, (*colors)[first].g(), (*colors)[first].a());
    }
}

void osgParticle::ParticleSystem::ArrayData::dispatchPrimitives() {}

namespace mote::bench {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// osgParticle's own shooters leave the lifetime alone.
class FountainShooter : public osgParticle::Shooter {
public:
    [[nodiscard]] osg::Object* cloneType() const override { return new FountainShooter; }
    [[nodiscard]] osg::Object* clone(const osg::CopyOp& /*how*/) const override { return new FountainShooter; }

    void shoot(osgParticle::Particle* particle) const override {
        static std::minstd_rand random;
        const auto between = [](float min, float max) { return std::uniform_real_distribution{min, max}(random); };
        const float direction = between(-2 * pi / 3, -pi / 3);
        particle->setVelocity(osg::Vec3{std::cos(direction), std::sin(direction), 0} * between(100, 200));
        particle->setAngularVelocity({0, 0, between(-pi, pi)});
        particle->setLifeTime(between(1, 2));
    }
};

struct Fountain {
    osg::ref_ptr<osgParticle::ParticleSystem> system = new osgParticle::ParticleSystem;
    osg::ref_ptr<osgParticle::ModularEmitter> emitter = new osgParticle::ModularEmitter;
    osg::ref_ptr<osgParticle::ModularProgram> program = new osgParticle::ModularProgram;

    explicit Fountain(std::size_t particles) {
        osgParticle::Particle& model = system->getDefaultParticleTemplate();
        model.setSizeRange({8, 2}); // Half-widths.
        model.setAlphaRange({1, 0});
        model.setColorRange({{1, 200 / 255.f, 50 / 255.f, 1}, {1, 40 / 255.f, 0, 1}});

        const osg::ref_ptr counter = new osgParticle::RandomRateCounter;
        const float rate = static_cast<float>(particles) / 1.5f;
        counter->setRateRange(rate, rate);
        emitter->setCounter(counter);
        emitter->setShooter(new FountainShooter);
        emitter->setParticleSystem(system);

        const osg::ref_ptr gravity = new osgParticle::AccelOperator;
        gravity->setAcceleration({0, 200, 0});
        const osg::ref_ptr drag = new osgParticle::DampingOperator;
        drag->setDamping(1 - 0.5f);
        program->addOperator(gravity);
        program->addOperator(drag);
        program->setParticleSystem(system);
    }
};

} // namespace

struct OsgFountains::Scene {
    std::vector<Fountain> fountains;
    osg::ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    osg::NodeVisitor visitor{osg::NodeVisitor::CULL_VISITOR, osg::NodeVisitor::TRAVERSE_ALL_CHILDREN};
    osg::ref_ptr<osg::State> state = new osg::State;
};

OsgFountains::OsgFountains(std::size_t systems, std::size_t particlesEach) : m_scene(std::make_unique<Scene>()) {
    for (std::size_t count = 0; count < systems; ++count) {
        m_scene->fountains.emplace_back(particlesEach);
    }
    m_scene->visitor.setFrameStamp(m_scene->stamp);
    m_scene->state->setFrameStamp(m_scene->stamp);
}

OsgFountains::~OsgFountains() = default;

void OsgFountains::update() {
    osg::FrameStamp& stamp = *m_scene->stamp;
    stamp.setFrameNumber(stamp.getFrameNumber() + 1);
    stamp.setSimulationTime(stamp.getFrameNumber() * frameSeconds);
    for (const Fountain& fountain : m_scene->fountains) {
        fountain.emitter->traverse(m_scene->visitor);
        fountain.program->traverse(m_scene->visitor);
        fountain.system->update(frameSeconds, m_scene->visitor);
    }
}

void OsgFountains::buildQuads() {
    osg::RenderInfo info{m_scene->state, nullptr};
    for (const Fountain& fountain : m_scene->fountains) {
        fountain.system->drawImplementation(info);
    }
}

std::size_t OsgFountains::living() const {
    std::size_t count = 0;
    for (const Fountain& fountain : m_scene->fountains) {
        count += static_cast<std::size_t>(fountain.system->numParticles() - fountain.system->numDeadParticles());
    }
    return count;
}

QuadCheck OsgFountains::readBack() {
    QuadCheck check;
    reading = &check;
    buildQuads();
    reading = nullptr;
    return check;
}

} // namespace mote::bench
