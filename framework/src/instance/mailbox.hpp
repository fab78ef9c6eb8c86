#pragma once

#include "compile/program.hpp"
#include "mote/event.hpp"

#include <exception>
#include <memory>
#include <span>
#include <vector>

namespace mote {
template <class... Args>
class Signal;
}

namespace mote::detail {

/// One step's events of one name.
struct EventLog {
    std::vector<Event> events;
    std::vector<float> inherited; ///< For each event, the value of each of `Followers::channels`.
};

/// A system's signals, and the events that wait for the end of the update.
class Mailbox {
public:
    Mailbox();
    ~Mailbox();

    [[nodiscard]] Signal<std::span<const Event>>& signal(std::string_view event);
    [[nodiscard]] Signal<>& finishedSignal();
    [[nodiscard]] bool hasFinishedSignal() const noexcept { return m_finished != nullptr; }

    /// A bit for each of the program's events whose signal has a listener.
    [[nodiscard]] std::uint32_t heardEvents(const Program& program) const;
    /// A bit for each whose signal the game has asked for, and so may be about to connect to.
    [[nodiscard]] std::uint32_t requestedEvents(const Program& program) const;
    /// Keeps the events that have a bit in `wanted`. Returns how many were past the limit.
    std::size_t post(const Program& program, std::uint32_t wanted, std::span<const EventLog> logs);
    /// Forgets the waiting events. `isFinished` says whether "finished" counts as delivered.
    void discard(bool isFinished = false);
    /// The system has started again: a "finished" that is due is cancelled, and another may come.
    void revive() noexcept { m_wasFinished = m_finishedIsDue = false; }

    /// Sets the waiting events aside, in time order. Returns false, and does nothing, during another delivery.
    bool beginDelivery(bool isFinished);
    /// These call every listener, and keep the first exception in `failure` unless that has one.
    void deliverEvents(std::exception_ptr& failure);
    void deliverFinished(std::exception_ptr& failure);
    void endDelivery() noexcept { m_isDelivering = false; }

private:
    struct Topic;

    std::vector<std::unique_ptr<Topic>> m_topics;
    std::unique_ptr<Signal<>> m_finished;
    bool m_wasFinished = false;
    bool m_finishedIsDue = false;
    bool m_isDelivering = false;
};

} // namespace mote::detail
