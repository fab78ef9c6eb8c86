#pragma once

#include "program.hpp"
#include "workspace.hpp"

#include <exception>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace mote {
template <class... Args>
class Signal;
}

namespace mote::detail {

struct Node;

/// A system's signals, and the events that wait for the end of the update.
class Mailbox {
public:
    Mailbox();
    ~Mailbox();

    [[nodiscard]] Signal<std::span<const Event>>& signal(std::string_view event);
    [[nodiscard]] Signal<>& finishedSignal();

    /// A bit for each of the program's events that has a slot.
    [[nodiscard]] std::uint32_t heardEvents(const Program& program) const;
    /// Returns how many were past the limit.
    std::size_t post(const Program& program, std::span<const EventLog> logs);
    /// Forgets what waits. `isFinished` says whether "finished" counts as told.
    void discard(bool isFinished = false);
    /// The system has started again: a "finished" that is due is off, and another may come.
    void revive() noexcept { m_wasFinished = m_finishedIsDue = false; }

private:
    friend class MailRound;
    struct Topic;

    std::vector<std::unique_ptr<Topic>> m_topics;
    std::unique_ptr<Signal<>> m_finished;
    bool m_wasFinished = false;
    bool m_finishedIsDue = false;
    bool m_isCollected = false;
};

/// Takes the events of one or more trees, and then delivers them. Slots may do anything to the trees in between,
/// because the round shares the mailboxes.
class MailRound {
public:
    MailRound() = default;
    MailRound(const MailRound&) = delete;
    MailRound& operator=(const MailRound&) = delete;
    ~MailRound();

    void collect(const Node& root);
    /// Calls every slot. Keeps the first exception in `failure`, unless that has one.
    void deliver(std::exception_ptr& failure);

private:
    Workspace::Lease m_workspace;
};

/// Keeps what `action` throws in `failure`, unless that has an exception already.
template <class Action>
void keepFirstFailure(std::exception_ptr& failure, const Action& action) {
    try {
        action();
    } catch (...) {
        failure = failure ? failure : std::current_exception();
    }
}

} // namespace mote::detail
