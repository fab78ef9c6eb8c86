// The members of ParticleSystem that move, run and read it.

#include "base/failures.hpp"
#include "definition/field_survey.hpp"
#include "instance/status.hpp"
#include "mote/detail/own_particles.hpp"
#include "mote/detail/spelling.hpp"
#include "play/changes.hpp"
#include "play/particles_access.hpp"
#include "step/driver.hpp"
#include "step/event_delivery.hpp"
#include "step/lifecycle.hpp"

#include <algorithm>

namespace mote {
namespace {

using detail::Instance;
using detail::Phase;

detail::Mailbox& mailboxOf(Instance& instance) {
    if (!instance.mailbox) {
        instance.mailbox = std::make_shared<detail::Mailbox>();
    }
    return *instance.mailbox;
}

/// With `true`, the timelines run even where `Settings::emitting` says to wait.
void setReleased(Instance& instance, bool released) {
    detail::forEachInstance(instance, [&](Instance& each) { each.progress.released = released; });
}

std::size_t emitNow(detail::System& system, detail::HandEmission emission) {
    detail::commit(system);
    detail::emitByHand(system.instance, emission);
    return emission.taken;
}

} // namespace

void ParticleSystem::moveTo(const Pose& pose) {
    Instance& instance = m_system->instance;
    detail::Emitter& emitter = instance.emitter;
    detail::checkPose(pose);
    if (emitter.isPlaced || instance.progress.phase == Phase::running) {
        emitter.departure = emitter.isMoving ? emitter.departure : instance.settings.pose;
        emitter.isMoving = pose != emitter.departure;
        instance.settings.pose = pose;
    } else if (instance.progress.phase == Phase::aged) {
        const Time age = instance.progress.driven;
        detail::resetTree(instance);
        moveTo(pose);
        seek(age);
        instance.progress.phase = Phase::aged;
    } else {
        detail::setPose(*m_system, pose);
        detail::applyChanges(*m_system);
    }
}

void ParticleSystem::setPosition(Vec3 position) {
    Pose pose = settings().pose;
    pose.position = position;
    moveTo(pose);
}

void ParticleSystem::teleportTo(const Pose& pose) {
    detail::setPose(*m_system, pose);
    m_system->instance.emitter.isPlaced = true;
    detail::forEachInstance(m_system->instance, [](Instance& each) {
        each.progress.breaks += each.progress.hasAdvanced() && each.settings.space == Space::world ? 1U : 0U;
    });
    detail::applyChanges(*m_system);
}

void ParticleSystem::aimAt(Vec3 point) {
    detail::aimTree(m_system->instance, point);
    detail::applyChanges(*m_system);
}

void ParticleSystem::shiftOrigin(Vec3 offset) {
    m_system->requireRoot("shiftOrigin");
    detail::checkPose({settings().pose.position + offset});
    detail::shiftTree(m_system->instance, offset);
    detail::applyChanges(*m_system);
}

Transform ParticleSystem::worldTransform() const {
    return m_system->instance.emitter.world;
}

void ParticleSystem::update(Duration dt, Executor* executor) {
    m_system->requireRoot("update");
    detail::commit(*m_system);
    detail::advance(m_system->instance, dt.time(), executor);

    detail::EventDelivery delivery;
    delivery.collect(m_system->instance);
    // A listener may destroy this system, so nothing of it is touched from here on.
    std::exception_ptr failure;
    delivery.deliver(failure);
    detail::rethrowIfAny(failure);
}

void ParticleSystem::seek(Duration age, Executor* executor) {
    m_system->requireRoot("seek");
    Instance& root = m_system->instance;
    if (age.time() < root.progress.driven) {
        const bool released = root.progress.released;
        detail::resetTree(root);
        setReleased(root, released);
        detail::applyChanges(*m_system);
    }
    detail::requireValid(*m_system);
    detail::advanceSilently(root, age.time() - root.progress.driven, executor);
    if (age.time() > Time{}) {
        detail::forEachInstance(root, detail::discardEvents);
    }
}

Time ParticleSystem::age() const noexcept {
    return m_system->root().instance.progress.driven;
}

std::size_t ParticleSystem::emit(std::size_t count) {
    return emitNow(*m_system, {count});
}

std::size_t ParticleSystem::emit(std::size_t count, FunctionRef<void(const Newborn&)> fill) {
    return emitNow(*m_system, {count, &fill});
}

void ParticleSystem::start() {
    setReleased(m_system->instance, true);
    if (m_system->root().instance.progress.hasAdvanced()) {
        detail::commit(*m_system);
        detail::resumeTree(m_system->instance);
    } else {
        detail::applyChanges(*m_system);
    }
}

void ParticleSystem::stop() {
    detail::commit(*m_system);
    detail::stopTree(m_system->instance);
}

void ParticleSystem::setPaused(bool paused) {
    // An ancestor's prewarm leaves a paused system out.
    if (std::exchange(m_system->instance.progress.paused, paused) != paused && m_system->parent != nullptr) {
        detail::applyChanges(*m_system);
    }
}

void ParticleSystem::setQuality(float quality) {
    m_system->requireRoot("setQuality");
    detail::checkQuality(quality);
    if (std::exchange(m_system->instance.quality, quality) != quality) {
        detail::applyChanges(*m_system);
    }
}

bool ParticleSystem::isPaused() const noexcept {
    return m_system->instance.progress.paused;
}

void ParticleSystem::clear() {
    detail::commit(*m_system);
    detail::clearTree(m_system->instance);
}

void detail::removeOwnParticles(ParticleSystem& system) {
    commit(SystemAccess::of(system));
    SystemAccess::of(system).instance.clearParticles();
}

void detail::thinOwnParticles(ParticleSystem& system, std::size_t count) {
    commit(SystemAccess::of(system));
    Ring& ring = SystemAccess::of(system).instance.ring;
    ring.thin(std::min(count, ring.living()), 0);
}

void ParticleSystem::reset() {
    detail::resetTree(m_system->instance);
    detail::applyChanges(*m_system);
}

void ParticleSystem::reset(std::uint64_t seed) {
    m_system->requireRoot("a seed");
    m_system->instance.rootSeed = seed;
    reset();
}

void ParticleSystem::restart() {
    detail::resetTree(m_system->instance);
    setReleased(m_system->instance, true);
    detail::applyChanges(*m_system);
}

Particles ParticleSystem::particles() const {
    return detail::ParticlesAccess::of(m_system->shown());
}

Counts ParticleSystem::counts() const {
    return detail::countsOf(m_system->shown());
}

std::size_t ParticleSystem::capacity() const {
    return m_system->shown().ring.capacity();
}

std::size_t ParticleSystem::bytesPerParticle() const {
    return m_system->shown().program->bytesPerParticle;
}

Time ParticleSystem::clock() const {
    return m_system->shown().progress.clock;
}

bool ParticleSystem::is3d() const {
    return m_system->shown().program->dimensions == 3;
}

bool ParticleSystem::isEmitting() const {
    return detail::isEmitting(m_system->shown());
}

bool ParticleSystem::isFinished() const {
    return detail::isFinished(m_system->shown());
}

bool ParticleSystem::isExact() const {
    bool exact = true;
    detail::forEachInstance(m_system->shown(),
                            [&](const Instance& each) { exact &= each.program && each.program->exact; });
    return exact;
}

Signal<std::span<const Event>>& ParticleSystem::on(std::string_view event) {
    if (event != event::born && event != event::died) {
        if (detail::hasEdits(m_system->root())) {
            detail::requireValid(m_system->root());
        }
        const std::vector<std::string>& events = m_system->instance.program->events;
        if (std::ranges::count(events, event) == 0) {
            const std::vector<std::string_view> known(events.begin(), events.end());
            m_system->fail("no event " + detail::quote(event) + detail::suggest(event, known));
        }
    }
    Signal<std::span<const Event>>& signal = mailboxOf(m_system->instance).signal(event);
    detail::applyChanges(*m_system); // For the events of time 0.
    return signal;
}

Signal<>& ParticleSystem::onFinished() {
    return mailboxOf(m_system->instance).finishedSignal();
}

} // namespace mote
