#include "instance/mailbox.hpp"

#include "base/failures.hpp"
#include "mote/signals.hpp"

#include <algorithm>
#include <tuple>

namespace mote::detail {

struct Mailbox::Topic {
    std::string name;
    Signal<std::span<const Event>> signal;
    std::vector<Event> waiting;
    std::vector<Event> delivering;

    [[nodiscard]] std::size_t indexIn(const Program& program) const {
        return static_cast<std::size_t>(std::ranges::find(program.events, name) - program.events.begin());
    }
    /// 0 if an edit has taken the event away.
    [[nodiscard]] std::uint32_t bitIn(const Program& program) const {
        const std::size_t index = indexIn(program);
        return index < program.events.size() ? 1U << index : 0;
    }
};

Mailbox::Mailbox() = default;
Mailbox::~Mailbox() = default;

Signal<std::span<const Event>>& Mailbox::signal(std::string_view event) {
    const auto found = std::ranges::find(m_topics, event, &Topic::name);
    if (found != m_topics.end()) {
        return (*found)->signal;
    }
    Topic& topic = *m_topics.emplace_back(std::make_unique<Topic>());
    topic.name = event;
    topic.waiting.reserve(256);
    topic.delivering.reserve(256);
    return topic.signal;
}

Signal<>& Mailbox::finishedSignal() {
    if (!m_finished) {
        m_finished = std::make_unique<Signal<>>();
    }
    return *m_finished;
}

std::uint32_t Mailbox::heardEvents(const Program& program) const {
    std::uint32_t heard = 0;
    for (const auto& topic : m_topics) {
        heard |= topic->signal.empty() ? 0 : topic->bitIn(program);
    }
    return heard;
}

std::uint32_t Mailbox::requestedEvents(const Program& program) const {
    std::uint32_t requested = 0;
    for (const auto& topic : m_topics) {
        requested |= topic->bitIn(program);
    }
    return requested;
}

std::size_t Mailbox::post(const Program& program, std::uint32_t wanted, std::span<const EventLog> logs) {
    std::size_t skipped = 0;
    for (const auto& topic : m_topics) {
        if ((topic->bitIn(program) & wanted) != 0) {
            const std::span<const Event> events = logs[topic->indexIn(program)].events;
            const std::size_t limit = std::max({limits::eventsPerStep, program.capacity, topic->waiting.size()});
            const auto kept = events.first(std::min(events.size(), limit - topic->waiting.size()));
            topic->waiting.insert(topic->waiting.end(), kept.begin(), kept.end());
            skipped += events.size() - kept.size();
        }
    }
    return skipped;
}

void Mailbox::discard(bool isFinished) {
    for (const auto& topic : m_topics) {
        topic->waiting.clear();
    }
    m_wasFinished = isFinished;
}

bool Mailbox::beginDelivery(bool isFinished) {
    if (std::exchange(m_isDelivering, true)) {
        return false;
    }
    for (const auto& topic : m_topics) {
        topic->delivering.clear();
        std::swap(topic->waiting, topic->delivering);
        std::ranges::sort(topic->delivering, {},
                          [](const Event& e) { return std::tuple{e.time, e.particle, e.serial}; });
    }
    m_finishedIsDue = !std::exchange(m_wasFinished, isFinished) && isFinished;
    return true;
}

void Mailbox::deliverEvents(std::exception_ptr& failure) {
    // A listener may add topics, so iterators would not last.
    for (std::size_t index = 0; index < m_topics.size(); ++index) { // NOLINT(modernize-loop-convert)
        if (Topic& topic = *m_topics[index]; !topic.delivering.empty()) {
            keepFirstFailure(failure, [&] { topic.signal(topic.delivering); });
        }
    }
}

void Mailbox::deliverFinished(std::exception_ptr& failure) {
    if (m_finishedIsDue) {
        keepFirstFailure(failure, [&] { (*m_finished)(); });
    }
}

} // namespace mote::detail
