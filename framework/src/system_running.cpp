// The members of ParticleSystem that move, run and observe it.

#include "binder.hpp"
#include "driver.hpp"
#include "install.hpp"
#include "lifecycle.hpp"
#include "mailbox.hpp"
#include "mote/detail/spelling.hpp"
#include "stepper.hpp"

#include <algorithm>

namespace mote {
namespace {

using detail::Node;

void shiftColumn(Node& node, detail::Source source, float offset) {
    if (source.kind != detail::Source::Kind::column || source.index >= detail::firstScratchColumn) {
        return;
    }
    for (std::size_t index = 0; index < node.ring.batchCount(); ++index) {
        const auto [first, count] = node.ring.batch(index);
        for (float& value : std::span{node.ring.column(source.index) + first, count}) {
            value += offset;
        }
    }
}

void shiftParticles(Node& node, Vec3 offset) {
    const detail::Program& program = *node.program;
    const Numbers shift = offset;
    node.ring.looksAreCurrent.clear();
    for (const std::size_t point : {detail::slot::position, detail::slot::origin}) {
        for (std::size_t c = 0; c < 3; ++c) {
            const auto [base, result, shown, look] = program.channels[point + c];
            shiftColumn(node, base, shift[c]);
            if (shown.kind != result.kind || shown.index != result.index) {
                shiftColumn(node, shown, shift[c]);
                shiftColumn(node, {shown.kind, static_cast<std::uint16_t>(shown.index - 1)}, shift[c]); // The previous.
            }
            if (result.kind != base.kind || result.index != base.index) {
                shiftColumn(node, result, shift[c]);
            }
        }
    }
    const auto histories = program.objectColumn(detail::slot::history);
    for (std::size_t slot = 0; histories && slot < node.ring.spareCells().first; ++slot) {
        for (Vec3& point : static_cast<History*>(node.ring.objects(*histories).at(slot))->points) {
            point = point + offset;
        }
    }
}

const Node& looked(Node& node) {
    detail::prepareToLook(node);
    return node;
}

detail::Mailbox& mailboxOf(Node& node) {
    if (!node.mailbox) {
        node.mailbox = std::make_shared<detail::Mailbox>();
    }
    detail::touch(node);
    return *node.mailbox;
}

/// Whether a change would run its time 0 again.
bool isAtItsStart(const Node& node) {
    return node.parent == nullptr ? !node.run.advanced
                                  : !node.run.started || node.run.isFresh || isAtItsStart(*node.parent);
}

/// Before a jump: what an edit adds to the living is worked out from the place where it was made.
void finishEdits(Node& root) {
    if (root.run.advanced) {
        detail::bindIfValid(root);
    }
}

} // namespace

void ParticleSystem::moveTo(const Pose& pose) {
    if (!m_node->run.placed && m_node->run.startsAged) {
        const Time age = m_node->run.driven;
        detail::checkPose(pose);
        reset();
        moveTo(pose);
        seek(age);
        m_node->run.startsAged = true;
        return;
    }
    if (!m_node->run.placed && isAtItsStart(*m_node)) {
        teleportTo(pose);
        m_node->run.placed = false;
        return;
    }
    detail::checkPose(pose);
    if (!m_node->run.moving) {
        m_node->departure = m_node->settings.pose;
    }
    m_node->settings.pose = pose;
    m_node->run.moving = pose != m_node->departure;
}

void ParticleSystem::setPosition(Vec3 position) {
    Pose pose = m_node->settings.pose;
    pose.position = position;
    moveTo(pose);
}

void ParticleSystem::teleportTo(const Pose& pose) {
    detail::checkPose(pose);
    finishEdits(m_node->root());
    m_node->settings.pose = pose;
    m_node->run.moving = false;
    m_node->run.placed = true;
    if (m_node->root().run.advanced) {
        detail::forEachNode(*m_node,
                            [](Node& node) { node.run.breaks += node.settings.space == Space::world ? 1 : 0; });
    }
    detail::refreshWorld(*m_node);
    detail::touch(*m_node);
}

void ParticleSystem::shiftOrigin(Vec3 offset) {
    detail::requireRoot(*m_node, "shiftOrigin");
    detail::checkPose({m_node->settings.pose.position + offset});
    finishEdits(*m_node);
    for (Pose* pose : {&m_node->settings.pose, &m_node->departure}) {
        pose->position = pose->position + offset;
    }
    detail::refreshWorld(*m_node);
    detail::forEachNode(*m_node, [&](Node& node) {
        if (node.ring.living() > 0 && node.settings.space == Space::world) {
            shiftParticles(node, offset);
        }
        for (std::vector<float>& list : node.lists) {
            for (std::size_t c = 0; c < std::min<std::size_t>(3, list.size()); ++c) {
                list[c] += Numbers{offset}[c];
            }
        }
    });
    detail::touch(*m_node);
}

Transform ParticleSystem::worldTransform() const {
    return m_node->world;
}

void ParticleSystem::update(Duration dt, Executor* executor) {
    detail::requireRoot(*m_node, "update");
    detail::commit(*m_node);
    detail::advance(*m_node, dt.time(), executor);

    // A slot may destroy this system, so nothing of it is touched from here on.
    std::exception_ptr failure;
    detail::MailRound round;
    round.collect(*m_node);
    round.deliver(failure);
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void ParticleSystem::seek(Duration age, Executor* executor) {
    detail::requireRoot(*m_node, "seek");
    detail::seekTree(*m_node, age.time(), executor);
}

Time ParticleSystem::age() const noexcept {
    return m_node->root().run.driven;
}

std::size_t ParticleSystem::emit(std::size_t count) {
    detail::HandEmission emission{count};
    detail::emitByHand(*m_node, emission);
    return emission.taken;
}

std::size_t ParticleSystem::emit(std::size_t count, FunctionRef<void(const Newborn&)> fill) {
    detail::HandEmission emission{count, &fill};
    detail::emitByHand(*m_node, emission);
    return emission.taken;
}

void ParticleSystem::start() {
    detail::startTree(*m_node);
}

void ParticleSystem::stop() {
    detail::commit(*m_node);
    detail::stopTree(*m_node);
}

void ParticleSystem::setPaused(bool paused) {
    m_node->run.paused = paused;
    detail::touch(*m_node); // An ancestor's prewarm leaves it out.
}

bool ParticleSystem::isPaused() const noexcept {
    return m_node->run.paused;
}

void ParticleSystem::clear() {
    detail::commit(*m_node);
    detail::clearTree(*m_node);
}

void ParticleSystem::reset() {
    detail::resetTree(*m_node);
}

void ParticleSystem::reset(std::uint64_t seed) {
    detail::requireRoot(*m_node, "a seed");
    m_node->rootSeed = seed;
    reset();
}

void ParticleSystem::restart() {
    reset();
    detail::forEachNode(*m_node, [](Node& node) { node.run.released = true; });
}

Diagnostics ParticleSystem::validate() const {
    Diagnostics problems;
    static_cast<void>(detail::bindTree(m_node->root(), problems));
    return problems;
}

Particles ParticleSystem::particles() const {
    return detail::NodeAccess::particles(looked(*m_node));
}

Counts ParticleSystem::counts() const {
    return detail::countsOf(looked(*m_node));
}

std::size_t ParticleSystem::capacity() const {
    return looked(*m_node).ring.capacity();
}

std::size_t ParticleSystem::bytesPerParticle() const {
    return looked(*m_node).program->bytesPerParticle;
}

Time ParticleSystem::clock() const {
    return looked(*m_node).run.clock;
}

bool ParticleSystem::is3d() const {
    return looked(*m_node).program->dimensions == 3;
}

bool ParticleSystem::isEmitting() const {
    return detail::isEmitting(looked(*m_node));
}

bool ParticleSystem::isFinished() const {
    return detail::isFinished(looked(*m_node));
}

bool ParticleSystem::isExact() const {
    bool exact = true;
    detail::forEachNode(looked(*m_node),
                        [&](const Node& node) { exact = exact && node.program && node.program->exact; });
    return exact;
}

Signal<std::span<const Event>>& ParticleSystem::on(std::string_view event) {
    if (event != event::born && event != event::died) {
        detail::bindIfStale(m_node->root());
        const std::vector<std::string_view> known(m_node->program->events.begin(), m_node->program->events.end());
        if (std::ranges::find(known, event) == known.end()) {
            m_node->fail("no event " + detail::quote(event) + detail::suggest(event, known));
        }
    }
    return mailboxOf(*m_node).signal(event);
}

Signal<>& ParticleSystem::onFinished() {
    return mailboxOf(*m_node).finishedSignal();
}

} // namespace mote
