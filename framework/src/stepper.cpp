#include "stepper.hpp"

#include "hash.hpp"
#include "mailbox.hpp"
#include "mote/detail/parallel.hpp"
#include "nursery.hpp"
#include "prefetch.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace mote::detail {
namespace {

constexpr std::size_t batchesPerTask = 4;

/// `rootPose` stands in for the root's own, if given.
Transform worldDuringMove(const Node& node, float share, const Pose* rootPose = nullptr) {
    if (node.parent == nullptr && rootPose != nullptr) {
        return Transform::from(*rootPose);
    }
    const Transform own =
        Transform::from(node.run.moving ? between(node.departure, node.settings.pose, share) : node.settings.pose);
    return node.parent != nullptr ? worldDuringMove(*node.parent, share, rootPose) * own : own;
}

bool isMoving(const Node& node) {
    return node.run.moving || (node.parent != nullptr && isMoving(*node.parent));
}

double longestLife(const Node& node) {
    const Program& program = *node.program;
    return program.lifetimeIsLive ? std::max(0.f, node.uniforms[slot::lifetime]) : program.longestLife;
}

} // namespace

double reachOfBirths(const Node& node, bool withListeners) {
    if (withListeners && node.mailbox && node.mailbox->heardEvents(*node.program) != 0) {
        return forever;
    }
    double children = 0;
    for (const auto& child : node.children) {
        const Node& follower = nodeOf(child);
        if (follower.program->followsParent) {
            const float scale = follower.settings.timeScale;
            children = std::max(children, scale > 0 ? reachOfBirths(follower, withListeners) / scale : forever);
        }
    }
    return longestLife(node) + children;
}

void refreshUniforms(Node& node) {
    const Program& program = *node.program;
    float* base = node.baseUniforms();
    const auto assign = [&](std::size_t channel, float value) {
        node.run.uniformsChanged |= base[channel] != value;
        base[channel] = value;
    };
    for (const auto& [levels, from, to, isObject, fromBase] : program.inherited) {
        const Node* ancestor = &node;
        for (std::size_t level = 0; level < levels; ++level) {
            ancestor = ancestor->parent;
        }
        if (!isObject) {
            assign(to, fromBase ? ancestor->baseUniforms()[from] : ancestor->uniforms[from]);
        } else if (boxOf(node.objects[to]) != boxOf(ancestor->objects[from])) {
            node.objects[to] = ancestor->objects[from];
            node.run.uniformsChanged = true;
        }
    }
    if (program.readsClock) {
        assign(slot::time, node.time());
        assign(slot::progress, node.progress());
        // After hours, the float stays the same over several steps.
        const Time elapsed = node.run.timeline.elapsed;
        node.run.uniformsChanged |= std::exchange(node.run.shownTime, elapsed) != elapsed;
    }
    if (std::exchange(node.run.uniformsChanged, false)) {
        node.ring.looksAreCurrent.clear();
        std::copy_n(base, node.uniforms.size() / 2, node.uniforms.data());
        const Numbers magnification = node.magnification.alongAxes;
        for (std::size_t c = 0; c < 3; ++c) {
            if (program.channels[slot::acceleration + c].base.kind == Source::Kind::uniform) {
                node.uniforms[slot::acceleration + c] *= magnification[c];
            }
        }
        if (!program.hoisted.empty()) {
            const Workspace::Lease workspace;
            BatchRunner{node, *workspace, 0}.runHoisted();
        }
    }
}

Stepper::Stepper(Node& node, const Stride& stride, const Stepper* parent)
    : m_node(node), m_program(*node.program), m_stride(stride), m_parent(parent),
      m_frame{node, node.run.clock, node.run.clock},
      m_speed(std::max(1e-9, node.settings.timeScale * (parent != nullptr ? parent->m_speed : 1))),
      m_moving(!stride.way.empty() || (stride.to > 0 && isMoving(node))) {}

void Stepper::runHooks(std::span<const Program::Call> hooks, void (Model::*function)(Step&) const) {
    for (const Program::Call& hook : hooks) {
        Step step{*this, hook.key};
        (hook.model->*function)(step);
        if (m_node.run.uniformsChanged) {
            refreshUniforms(m_node);
        }
    }
}

void Stepper::runResetHooks() {
    m_mayWriteUniforms = !std::exchange(m_node.run.primed, true);
    refreshUniforms(m_node);
    runHooks(m_program.resets, &Model::reset);
}

void Stepper::askForBirths(const HandEmission* byHand) {
    Progress& run = m_node.run;
    BirthQueue& births = m_workspace->births;
    births.clear();
    m_workspace->ramps.clear();
    if (byHand != nullptr) {
        const Births now{.count = byHand->count, .origin = m_frame.end};
        births.add({now, mix(0, "emit") + std::exchange(run.emittedByHand, run.emittedByHand + byHand->count)});
    } else {
        run.expectsMore = false;
        m_mayEmit = true;
        runHooks(m_program.beginSteps, &Model::beginStep);
        m_mayEmit = false;
        noteEndsOfRamps();
    }
}

void Stepper::run(HandEmission* byHand) {
    Progress& run = m_node.run;
    if (!m_node.settings.enabled || (run.paused && m_stride.dt > Time{})) {
        return;
    }
    const Time dt = run.scaler(m_stride.dt, m_node.settings.timeScale);
    m_frame.end = run.clock += dt;
    const std::uint32_t heard = m_node.mailbox && !m_stride.silent ? m_node.mailbox->heardEvents(m_program) : 0;
    m_frame.wantedEvents = heard | m_program.followedEvents;
    m_frame.standsStill = m_stride.isLeftOut && !m_program.exact;
    for (std::size_t event = 0; event < m_program.events.size() && m_frame.wantedEvents != 0; ++event) {
        m_workspace->logs[event].events.clear();
        m_workspace->logs[event].exports.clear();
    }

    try {
        m_window = run.timeline.advance(dt, m_program.duration, m_program.loop);
        refreshUniforms(m_node);
        // The margin covers the rounding of ages to floats.
        const double seconds = toSeconds(dt);
        const double reach =
            seconds > longestLife(m_node) ? reachOfBirths(m_node, !m_stride.silent) * (1 + 1e-6) + 1e-6 : forever;
        const Time horizon = reach < seconds ? m_frame.end - fromSeconds(reach) : Time::min();
        m_window.horizon = reach < seconds ? horizon - m_frame.end + run.timeline.position : Time::min();

        askForBirths(byHand);
        BirthQueue& births = m_workspace->births;
        if (dt > Time{} && m_node.ring.living() > 0) {
            updateRing();
        }
        if (births.size() > 0) {
            const bool keepsNewest = m_node.settings.overflow == Overflow::replaceOldest;
            run.counts.skipped += births.prepare(horizon, keepsNewest ? mostTurnover() : mostBirths());
            Nursery{*this, byHand}.deliver();
        }
        if (m_program.exportsChange && dt > Time{}) {
            exportUniformsAtEvents();
        }
    } catch (...) {
        m_node.rethrowWithPath();
    }
    moveEventsToWorld();

    Stride inner = m_stride;
    inner.dt = dt;
    for (std::size_t index = 0; index < m_node.children.size(); ++index) {
        if (index + 1 < m_node.children.size()) {
            prefetchParticles(nodeOf(m_node.children[index + 1]));
        }
        Stepper{nodeOf(m_node.children[index]), inner, this}.run();
    }

    try {
        if (byHand == nullptr) {
            runHooks(m_program.endSteps, &Model::endStep);
        }
    } catch (...) {
        m_node.rethrowWithPath();
    }
    if (heard != 0) {
        run.counts.skipped += m_node.mailbox->post(m_program, m_workspace->logs);
    }
}

void Stepper::updateRing() {
    Ring& ring = m_node.ring;
    const std::size_t batches = ring.batchCount();
    const std::size_t tasks = (batches + batchesPerTask - 1) / batchesPerTask;
    std::size_t deaths = 0;
    // Events are logged in ring order, so a system that has an audience takes its batches in turn.
    if (m_stride.executor != nullptr && tasks > 1 && m_frame.wantedEvents == 0) {
        std::atomic<std::size_t> total = 0;
        runInParallel(m_stride.executor, tasks, [&](std::size_t task) {
            const Workspace::Lease workspace;
            for (std::size_t index = task * batchesPerTask; index < std::min(batches, (task + 1) * batchesPerTask);
                 ++index) {
                total += updateBatch(*workspace, ring.batch(index));
            }
        });
        deaths = total;
    } else {
        for (std::size_t index = 0; index < batches; ++index) {
            deaths += updateBatch(*m_workspace, ring.batch(index));
        }
    }
    ring.bury(deaths);
}

std::size_t Stepper::updateBatch(Workspace& workspace, Ring::Span span) const {
    BatchRunner batch{m_frame, workspace, span};
    float* normalizedAge = batch.columns()[column::normalizedAge];
    float* agesAtEnd = m_frame.wantedEvents != 0 ? batch.scratch() : normalizedAge;
    const std::size_t deaths = batch.age(agesAtEnd, batch.ageColumn());
    if (agesAtEnd != normalizedAge) {
        if (deaths > 0) {
            updateDying(batch, span, agesAtEnd, deaths);
        }
        std::copy_n(agesAtEnd, span.count, normalizedAge);
    }
    batch.update({nullptr, static_cast<float>(toSeconds(m_frame.end - m_frame.start))});
    return deaths + batch.finish();
}

/// Takes copies of the dying up to their last instant, for the sake of the events that they raise.
void Stepper::updateDying(const BatchRunner& batch, Ring::Span span, const float* agesAtEnd, std::size_t count) const {
    BatchRunner dying{m_frame, *m_workspace, count};
    const Ring& ring = m_node.ring;
    float* const* from = batch.columns();
    float* const* to = dying.columns();
    for (std::size_t slot = 0, copied = 0; copied < count; ++slot) {
        if (from[column::normalizedAge][slot] < hole && agesAtEnd[slot] >= hole) {
            for (std::size_t c = 0; c < ring.columnCount(); ++c) {
                to[c][copied] = from[c][slot];
            }
            for (std::size_t c = 0; c < m_program.objectColumns.size(); ++c) {
                ring.objects(c).copy(ring.spareCells().first + copied, ring.objects(c), span.first + slot);
            }
            ++copied;
        }
    }

    const RawColumn lifetime = dying.base(slot::lifetime);
    float* dt = dying.scratch();
    float* age = dying.ageColumn();
    for (std::size_t slot = 0; slot < count; ++slot) {
        const Time ageAtStart = SplitTime{to[column::birthHigh][slot], to[column::birthLow][slot]}.until(m_frame.start);
        dt[slot] = std::max(0.f, static_cast<float>(lifetime[slot] - toSeconds(ageAtStart)));
        to[column::normalizedAge][slot] = lastInstant;
        if (age != nullptr) {
            age[slot] = std::max(lifetime[slot], ageInSeconds(ageAtStart));
        }
    }
    dying.update({dt});
    for (std::size_t slot = 0; slot < count; ++slot) {
        dying.kill(slot);
    }
    dying.finish();
}

void Stepper::moveEventsToWorld() const {
    if (m_frame.wantedEvents == 0 || m_node.settings.space == Space::world) {
        return;
    }
    for (std::size_t index = 0; index < m_program.events.size(); ++index) {
        for (Event& event : m_workspace->logs[index].events) {
            const Transform world = worldAt(event.time);
            const float scale = world.spriteScale();
            event.position = world.point(event.position);
            event.velocity = world.vector(event.velocity);
            event.normal = world.vector(event.normal) * (scale > 0 ? 1 / scale : 0);
        }
    }
}

void Stepper::exportUniformsAtEvents() const {
    const std::vector<Source>& exports = m_program.exports;
    for (std::size_t index = 0; index < m_program.events.size(); ++index) {
        EventLog& log = m_workspace->logs[index];
        for (std::size_t event = 0; event < log.events.size(); ++event) {
            showUniformsAt(log.events[event].time);
            for (std::size_t k = 0; k < exports.size(); ++k) {
                if (exports[k].kind == Source::Kind::uniform) {
                    log.exports[event * exports.size() + k] = m_node.uniforms[exports[k].index];
                }
            }
        }
    }
    showUniformsAt(std::nullopt);
}

void Stepper::noteEndsOfRamps() const {
    for (Workspace::Ramp& ramp : m_workspace->ramps) {
        ramp.atEnd = m_node.baseUniforms()[ramp.channel];
    }
}

void Stepper::showUniformsAt(std::optional<Time> instant) const {
    const Time early = m_frame.end - instant.value_or(m_frame.end);
    if (m_parent != nullptr && !m_program.inherited.empty()) {
        const float scale = m_node.settings.timeScale;
        const Time theirs = scale > 0 ? fromSeconds(toSeconds(early) / scale) : Time{};
        m_parent->showUniformsAt(instant ? std::optional{m_parent->m_frame.end - theirs} : std::nullopt);
    }
    const Timeline atEnd = std::exchange(m_node.run.timeline, m_node.run.timeline.earlier(early));
    const std::vector<Workspace::Ramp>& ramps = m_workspace->ramps;
    for (const Workspace::Ramp& ramp : ramps) {
        m_node.baseUniforms()[ramp.channel] = ramp.atEnd;
    }
    // Backwards, so that the earlier of two that meet wins.
    for (auto ramp = ramps.rbegin(); instant && ramp != ramps.rend(); ++ramp) {
        if (const Time now = m_node.run.timeline.position; now >= ramp->from && now <= ramp->to) {
            const double share = toSeconds(now - ramp->from) / toSeconds(std::max(ramp->to - ramp->from, Time{1}));
            m_node.baseUniforms()[ramp->channel] = ramp->first + (ramp->last - ramp->first) * static_cast<float>(share);
        }
    }
    m_node.run.uniformsChanged |= !ramps.empty();
    refreshUniforms(m_node);
    m_node.run.timeline = atEnd;
}

std::size_t Stepper::mostTurnover() const {
    if (!m_program.followsParent || m_program.capacityIsDerived) {
        return mostBirths();
    }
    const double refills = 1 + toSeconds(m_frame.end - m_frame.start) * limits::turnover;
    return static_cast<std::size_t>(
        std::min(static_cast<double>(mostBirths()), static_cast<double>(m_node.ring.capacity()) * refills));
}

double Stepper::shareAt(Time instant) const {
    return m_frame.end > m_frame.start ? toSeconds(instant - m_frame.start) / toSeconds(m_frame.end - m_frame.start)
                                       : 0;
}

Time Stepper::onWay(Time instant) const {
    // Counted back from the end, where the births that matter are, so that a long step loses no precision.
    return m_stride.wayEnd - Time{std::llround(static_cast<double>((m_frame.end - instant).count()) / m_speed)};
}

Transform Stepper::worldAt(Time instant) const {
    if (!m_moving) {
        return m_node.world;
    }
    if (!m_stride.way.empty()) {
        const Pose pose = poseAt(m_stride.way, onWay(instant));
        return worldDuringMove(m_node, 0, &pose);
    }
    return worldDuringMove(m_node,
                           static_cast<float>(m_stride.from + (m_stride.to - m_stride.from) * shareAt(instant)));
}

Vec3 Stepper::velocityAt(Time instant) const {
    Vec3 way = movement();
    double seconds = toSeconds(m_frame.end - m_frame.start);
    if (!m_stride.way.empty()) {
        const auto [from, to] = legAt(m_stride.way, onWay(instant));
        way = worldDuringMove(m_node, 0, &to.pose).origin - worldDuringMove(m_node, 0, &from.pose).origin;
        seconds = toSeconds(to.time - from.time) * m_speed;
    }
    return seconds > 0 ? way * static_cast<float>(1 / seconds) : Vec3{};
}

bool Stepper::movesStraight() const {
    bool isStraight = m_stride.way.empty();
    for (const Node* node = &m_node; node != nullptr; node = node->parent) {
        Pose arrival = node->settings.pose;
        arrival.position = node->departure.position;
        isStraight &= !node->run.moving || arrival == node->departure;
    }
    return isStraight;
}

Vec3 Stepper::movement() const {
    return m_moving ? worldAt(m_frame.end).origin - worldAt(m_frame.start).origin : Vec3{};
}

} // namespace mote::detail
