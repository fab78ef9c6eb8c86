#include "step/event_delivery.hpp"

#include "instance/status.hpp"

namespace mote::detail {

EventDelivery::~EventDelivery() {
    for (const auto& mailbox : m_workspace->mailboxes) {
        mailbox->endDelivery();
    }
    m_workspace->mailboxes.clear();
}

void EventDelivery::collect(Instance& root) {
    forEachInstance(root, [&](Instance& instance) {
        // A mailbox that an outer delivery is busy with keeps its events for the next update.
        const std::shared_ptr<Mailbox>& mailbox = instance.mailbox;
        if (mailbox &&
            mailbox->beginDelivery(mailbox->hasFinishedSignal() && instance.program && isFinished(instance))) {
            m_workspace->mailboxes.push_back(mailbox);
            instance.progress.isStartDelivered = true;
        }
    });
}

void EventDelivery::deliver(std::exception_ptr& failure) {
    for (const auto& mailbox : m_workspace->mailboxes) {
        mailbox->deliverEvents(failure);
    }
    for (const auto& mailbox : m_workspace->mailboxes) {
        mailbox->deliverFinished(failure);
    }
}

} // namespace mote::detail
