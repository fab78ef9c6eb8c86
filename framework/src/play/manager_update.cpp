// The members of ManagerCore that take its plays through an update.

#include "base/failures.hpp"
#include "compile/compiled_effect.hpp"
#include "instance/status.hpp"
#include "mote/detail/epoch.hpp"
#include "mote/detail/parallel.hpp"
#include "mote/signals.hpp"
#include "play/changes.hpp"
#include "play/manager_core.hpp"
#include "step/driver.hpp"
#include "step/event_delivery.hpp"
#include "step/step_context.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <atomic>

namespace mote::detail {
namespace {

/// Whether it would emit for good, unless stopped.
bool isEndless(const Definition& definition, const ProgramTree& programs) {
    bool endless = programs.program->lastBirth == forever && definition.settings.enabled;
    for (std::size_t index = 0; index < definition.children.size(); ++index) {
        endless |= isEndless(definition.children[index], programs.children[index]);
    }
    return endless;
}

bool isEndless(const Effect& effect) {
    return isEndless(effect.definition(), compiledOf(effect).programs);
}

/// Whether a tree runs on, with no one listening.
bool isQuiet(const Instance& root) {
    bool isHeard = false;
    const bool hasTopics = !root.surroundings->topics.empty();
    forEachInstance(root, [&](const Instance& instance) {
        isHeard |= instance.mailbox || (hasTopics && !instance.eventsForManager.empty());
    });
    return !isHeard && (root.ring.living() > 0 || !isFinished(root));
}

} // namespace

void ManagerCore::update(Time dt) {
    if (m_isUpdating) {
        throw Error{"a listener or an effector cannot update the manager that is calling it"};
    }
    if (toSeconds(dt) * state.timeScale > limits::seconds) {
        throw Error{"with the time scale, the step is too long"};
    }
    m_isUpdating = true;
    std::exception_ptr failure;
    keepFirstFailure(failure, [&] { reload(); });
    keepFirstFailure(failure, [&] {
        const Time scaled = state.paused ? Time{} : state.scaler(dt, state.timeScale);
        beginEpoch();
        events.refresh(surroundings.topics);
        keys.advance(dt, [this](Handle handle) { return isAlive(handle); });
        ageForces(scaled);
        step(scaled, failure);
        keepBudget(scaled);
        announce(failure);
    });
    m_isUpdating = false;
    rethrowIfAny(failure);
}

void ManagerCore::reload() {
    const std::shared_ptr<ReloadSource> source = reloadSource.lock();
    if (const std::uint64_t newest = source ? source->poll() : revision; std::exchange(revision, newest) == newest) {
        return;
    }
    for (const Manager::Entry& entry : m_order) {
        Play& play = playOf(entry);
        const Effect& running = play.sampled ? play.sampled->effect() : *play.loan.bucket->effect;
        try {
            if (const Effect latest = source->latest(running); &compiledOf(latest) != &compiledOf(running)) {
                const bool wasEndless = isEndless(running);
                play.sampled ? play.sampled->redefine(latest) : pool.redefine(play.loan, latest);
                play.awaitsStop = (play.awaitsStop || wasEndless) && !isEndless(latest);
            }
        } catch (const Error& error) {
            source->report(error);
        }
    }
}

bool ManagerCore::stepPlays(std::span<const StepOrder::Entry> entries, Time dt) {
    std::array<Play*, mostTogether> stepped;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        stepped[index] = &plays[entries[index].handle.index];
        hwy::Prefetch(&stepped[index]->failure);
        hwy::Prefetch(entries[index].system);
    }
    std::array<Tree, mostTogether> trees;
    std::size_t count = 0;
    for (Play* play : std::span{stepped}.first(entries.size())) {
        keepFirstFailure(play->failure, [&] {
            if (play->loan.system) {
                requireValid(play->system());
                trees[count++] = {&play->system().instance, &play->failure};
            } else if (dt > Time{}) {
                play->sampled->update(dt);
            }
        });
    }
    advanceTogether(std::span{trees}.first(count), dt, executor, !surroundings.forces.empty());
    bool hasFailed = false;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Play& play = *stepped[index];
        hasFailed |= play.failure != nullptr;
        const bool runsOn = play.loan.system && !play.failure && !play.wasFinished;
        m_isQuiet[entries[index].handle.index] = runsOn && isQuiet(play.system().instance) ? 1 : 0;
    }
    return hasFailed;
}

void ManagerCore::step(Time dt, std::exception_ptr& failure) {
    const std::span<const StepOrder::Entry> entries = m_stepOrder.sorted();
    // A few large effects get a task each.
    const std::size_t perTask =
        executor != nullptr ? std::clamp<std::size_t>(entries.size() / 32, 1, mostTogether) : mostTogether;
    std::atomic<bool> hasFailed = false;
    runInParallel(executor, (entries.size() + perTask - 1) / perTask, [&](std::size_t task) {
        if (stepPlays(entries.subspan(task * perTask, std::min(perTask, entries.size() - task * perTask)), dt)) {
            hasFailed = true;
        }
    });
    m_handles.clear();
    for (const Manager::Entry& entry : order().first(hasFailed ? m_order.size() : 0)) {
        if (const std::exception_ptr& thrown = playOf(entry).failure) {
            failure = failure ? failure : thrown;
            m_handles.push_back(entry.handle);
        }
    }
    killListed();
}

void ManagerCore::announce(std::exception_ptr& failure) {
    EventDelivery delivery;
    m_handles.clear();
    for (const Manager::Entry& entry : m_order) {
        if (std::exchange(m_isQuiet[entry.handle.index], std::uint8_t{0}) != 0) {
            continue;
        }
        Play& play = playOf(entry);
        if (entry.system != nullptr) {
            delivery.collect(play.system().instance);
            events.collect(play.system().instance, entry.handle, play.tag);
            play.wasFinished &= !std::exchange(play.system().instance.isRevived, false);
        }
        const bool isFinished = play.isFinished();
        if (isFinished && (!play.wasFinished || !play.keep)) {
            m_handles.push_back(entry.handle);
        }
        play.wasFinished &= isFinished;
    }
    delivery.deliver(failure);
    events.deliver(failure);

    // Listeners may play, kill and restart, so each handle is looked up afresh, and the list may move.
    const auto isStillFinished = [&](Handle handle) { return isAlive(handle) && find(handle)->isFinished(); };
    for (std::size_t index = 0; index < m_handles.size(); ++index) { // NOLINT(modernize-loop-convert)
        if (const Handle handle = m_handles[index];
            isStillFinished(handle) && !std::exchange(find(handle)->wasFinished, true) && finished) {
            keepFirstFailure(failure, [&] { (*finished)(handle); });
        }
    }
    std::erase_if(m_handles, [&](Handle handle) { return !isStillFinished(handle) || find(handle)->keep; });
    killListed();
}

void ManagerCore::killListed() {
    if (m_handles.empty()) {
        return;
    }
    for (const Handle handle : m_handles) {
        plays[handle.index].isEnding = true;
    }
    std::erase_if(m_order, [&](const Manager::Entry& entry) { return playOf(entry).isEnding; });
    // What a play's listeners hold may play effects as it is destroyed, which may move the list.
    for (std::size_t index = 0; index < m_handles.size(); ++index) { // NOLINT(modernize-loop-convert)
        kill(m_handles[index]);
    }
}

} // namespace mote::detail
