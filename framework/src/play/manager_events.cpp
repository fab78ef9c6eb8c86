#include "play/manager_events.hpp"

#include "base/failures.hpp"
#include "mote/signals.hpp"

#include <algorithm>
#include <tuple>

namespace mote::detail {

struct ManagerEvents::Channel {
    Signal<std::span<const PlayEvent>> signal;
    std::vector<PlayEvent> events;
};

ManagerEvents::ManagerEvents() = default;
ManagerEvents::~ManagerEvents() = default;

Signal<std::span<const PlayEvent>>& ManagerEvents::signal(std::string_view event,
                                                          std::vector<Surroundings::Topic>& topics) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(topics, event, &Surroundings::Topic::event) - topics.begin());
    if (index == topics.size()) {
        m_channels.emplace_back(std::make_unique<Channel>())->events.reserve(256);
        topics.push_back({std::string{event}});
    }
    topics[index].isHeard = true;
    return m_channels[index]->signal;
}

void ManagerEvents::refresh(std::vector<Surroundings::Topic>& topics) const {
    for (std::size_t index = 0; index < topics.size(); ++index) {
        topics[index].isHeard = !m_channels[index]->signal.empty();
    }
}

void ManagerEvents::collect(Instance& root, Handle play, std::uint64_t tag) {
    const std::vector<Surroundings::Topic>& topics = root.surroundings->topics;
    forEachInstance(root, [&](Instance& instance) {
        if (topics.empty() || instance.eventsForManager.empty()) {
            return;
        }
        std::ranges::sort(instance.eventsForManager, {}, [](const Instance::NamedEvent& each) {
            return std::tuple{each.event.time, each.event.particle, each.event.serial};
        });
        const Program& program = *m_named.emplace_back(instance.program);
        for (const auto& [name, event] : instance.eventsForManager) {
            const auto topic = name < program.events.size()
                                   ? std::ranges::find(topics, program.events[name], &Surroundings::Topic::event)
                                   : topics.end();
            if (topic != topics.end()) {
                m_channels[static_cast<std::size_t>(topic - topics.begin())]->events.push_back(
                    {event, play, tag, program.path});
            }
        }
        instance.eventsForManager.clear();
        instance.progress.isStartDelivered = true;
    });
}

void ManagerEvents::trim() {
    for (const std::unique_ptr<Channel>& channel : m_channels) {
        if (channel->events.empty()) { // A listener may be reading the others.
            channel->events.shrink_to_fit();
        }
    }
}

void ManagerEvents::deliver(std::exception_ptr& failure) {
    // A listener may add channels, so iterators would not last.
    for (std::size_t index = 0; index < m_channels.size(); ++index) { // NOLINT(modernize-loop-convert)
        if (Channel& channel = *m_channels[index]; !channel.events.empty()) {
            keepFirstFailure(failure, [&] { channel.signal(channel.events); });
            channel.events.clear();
        }
    }
    m_named.clear();
}

} // namespace mote::detail
