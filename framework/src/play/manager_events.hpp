#pragma once

#include "instance/instance.hpp"
#include "mote/manager.hpp"

#include <exception>

namespace mote::detail {

/// A manager's signals for named events, and the events of one update.
class ManagerEvents {
public:
    ManagerEvents();
    ~ManagerEvents();

    /// Its signals are in the order of `topics`, to which it adds.
    [[nodiscard]] Signal<std::span<const PlayEvent>>& signal(std::string_view event,
                                                             std::vector<Surroundings::Topic>& topics);
    /// Marks those that nobody listens to any more.
    void refresh(std::vector<Surroundings::Topic>& topics) const;

    /// Takes what a play has raised.
    void collect(Instance& root, Handle play, std::uint64_t tag);
    /// Calls every listener, and keeps the first exception in `failure` unless that has one.
    void deliver(std::exception_ptr& failure);
    /// Frees the room of the events that have been delivered.
    void trim();

private:
    struct Channel;

    std::vector<std::unique_ptr<Channel>> m_channels;
    std::vector<std::shared_ptr<const Program>> m_named; ///< Those whose paths the events point to.
};

} // namespace mote::detail
