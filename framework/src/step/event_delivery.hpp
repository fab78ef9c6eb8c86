#pragma once

#include "instance/instance.hpp"
#include "step/workspace.hpp"

#include <exception>

namespace mote::detail {

/// Collects the events of one or more trees, and then calls their listeners. Those may do anything to the trees, even
/// destroy them, because the delivery shares the mailboxes.
class EventDelivery {
public:
    EventDelivery() = default;
    EventDelivery(const EventDelivery&) = delete;
    EventDelivery& operator=(const EventDelivery&) = delete;
    ~EventDelivery();

    void collect(Instance& root);
    /// Keeps the first exception in `failure`, unless that has one.
    void deliver(std::exception_ptr& failure);

private:
    Workspace::Lease m_workspace;
};

} // namespace mote::detail
