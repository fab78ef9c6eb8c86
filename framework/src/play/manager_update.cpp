// The members of ManagerCore that take its plays through an update.

#include "base/failures.hpp"
#include "compile/compiled_effect.hpp"
#include "instance/status.hpp"
#include "mote/detail/parallel.hpp"
#include "mote/signals.hpp"
#include "play/changes.hpp"
#include "play/manager_core.hpp"
#include "play/play_prefetch.hpp"
#include "step/driver.hpp"
#include "step/event_delivery.hpp"

#include <algorithm>
#include <atomic>

namespace mote::detail {
namespace {

constexpr std::size_t systemsPerTask = 32;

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
    forEachInstance(root, [&](const Instance& instance) { isHeard |= instance.mailbox != nullptr; });
    return !isHeard && (root.ring.living() > 0 || !isFinished(root));
}

void stepPlay(ManagerCore::Play& play, Time dt, Executor* executor) {
    if (!play.sampled) {
        requireValid(play.system());
        advance(play.system().instance, dt, executor);
    } else if (dt > Time{}) {
        play.sampled->update(dt);
    }
    play.isQuiet = !play.sampled && !play.wasFinished && isQuiet(play.system().instance);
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
        step(state.paused ? Time{} : state.scaler(dt, state.timeScale), failure);
        shedOverBudget();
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

void ManagerCore::step(Time dt, std::exception_ptr& failure) {
    const std::span<const Manager::Entry> entries = m_order;
    // A few large effects get a task each.
    const std::size_t perTask =
        executor != nullptr ? std::clamp<std::size_t>(entries.size() / 32, 1, systemsPerTask) : entries.size() + 1;
    std::atomic<bool> hasFailed = false;
    runInParallel(executor, (entries.size() + perTask - 1) / perTask, [&](std::size_t task) {
        for (auto coming = entries.subspan(task * perTask, std::min(perTask, entries.size() - task * perTask));
             !coming.empty(); coming = coming.subspan(1)) {
            prefetchStepping(coming);
            Play& play = playOf(coming.front());
            keepFirstFailure(play.failure, [&] { stepPlay(play, dt, executor); });
            if (play.failure) {
                hasFailed = true;
            }
        }
    });
    m_handles.clear();
    for (const Manager::Entry& entry : entries.first(hasFailed ? entries.size() : 0)) {
        if (const std::exception_ptr& thrown = playOf(entry).failure) {
            failure = failure ? failure : thrown;
            m_handles.push_back(entry.handle);
        }
    }
    killListed();
}

void ManagerCore::shedOverBudget() {
    std::uint64_t living = state.budget == ManagerState{}.budget ? 0 : counts().living;
    if (living <= state.budget) {
        return;
    }
    m_handles.clear();
    for (const Manager::Entry& entry : m_order) {
        if (entry.system != nullptr) {
            m_handles.push_back(entry.handle);
        }
    }
    std::ranges::sort(m_handles, {},
                      [&](Handle h) { return std::pair{plays[h.index].priority, plays[h.index].serial}; });
    for (const Handle handle : m_handles) {
        plays[handle.index].isQuiet = false;
        forEachInstance(plays[handle.index].system().instance, [&](Instance& instance) {
            const auto shed =
                static_cast<std::size_t>(std::min<std::uint64_t>(living - state.budget, instance.ring.living()));
            instance.ring.killOldest(shed);
            instance.progress.counts.dropped += shed;
            living -= shed;
        });
    }
}

void ManagerCore::announce(std::exception_ptr& failure) {
    EventDelivery delivery;
    m_handles.clear();
    for (const Manager::Entry& entry : m_order) {
        Play& play = playOf(entry);
        if (std::exchange(play.isQuiet, false)) {
            continue;
        }
        if (entry.system != nullptr) {
            delivery.collect(play.system().instance);
            play.wasFinished &= !std::exchange(play.system().instance.isRevived, false);
        }
        const bool isFinished = play.isFinished();
        if (isFinished && (!play.wasFinished || !play.keep)) {
            m_handles.push_back(entry.handle);
        }
        play.wasFinished &= isFinished;
    }
    delivery.deliver(failure);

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
