#include "mailbox.hpp"

#include "lifecycle.hpp"
#include "mote/signals.hpp"

#include <algorithm>
#include <tuple>

namespace mote::detail {

struct Mailbox::Topic {
    std::string name;
    Signal<std::span<const Event>> signal;
    std::vector<Event> waiting;
    std::vector<Event> delivering;

    /// The event's index in the program, if the program still has it and a slot is connected.
    [[nodiscard]] std::optional<std::size_t> heardAs(const Program& program) const {
        const auto index = static_cast<std::size_t>(std::ranges::find(program.events, name) - program.events.begin());
        return index < program.events.size() && !signal.empty() ? std::optional{index} : std::nullopt;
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
        if (const auto index = topic->heardAs(program)) {
            heard |= 1U << *index;
        }
    }
    return heard;
}

std::size_t Mailbox::post(const Program& program, std::span<const EventLog> logs) {
    std::size_t skipped = 0;
    for (const auto& topic : m_topics) {
        if (const auto index = topic->heardAs(program)) {
            const std::span<const Event> events = logs[*index].events;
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

MailRound::~MailRound() {
    for (const auto& mailbox : m_workspace->mailboxes) {
        mailbox->m_isCollected = false;
    }
    m_workspace->mailboxes.clear();
}

void MailRound::collect(const Node& root) {
    forEachNode(root, [&](const Node& node) {
        // One that an outer round is delivering keeps its events for the next update.
        if (!node.mailbox || node.mailbox->m_isCollected) {
            return;
        }
        Mailbox& mailbox = *m_workspace->mailboxes.emplace_back(node.mailbox);
        mailbox.m_isCollected = true;
        for (const auto& topic : mailbox.m_topics) {
            topic->delivering.clear();
            std::swap(topic->waiting, topic->delivering);
            std::ranges::sort(topic->delivering, {},
                              [](const Event& e) { return std::tuple{e.time, e.particle, e.serial}; });
        }
        const bool finished = mailbox.m_finished && node.program && isFinished(node);
        mailbox.m_finishedIsDue = !std::exchange(mailbox.m_wasFinished, finished) && finished;
    });
}

void MailRound::deliver(std::exception_ptr& failure) {
    for (const auto& mailbox : m_workspace->mailboxes) {
        // A slot may add topics, so iterators would not last.
        for (std::size_t index = 0; index < mailbox->m_topics.size(); ++index) { // NOLINT(modernize-loop-convert)
            if (Mailbox::Topic& topic = *mailbox->m_topics[index]; !topic.delivering.empty()) {
                keepFirstFailure(failure, [&] { topic.signal(topic.delivering); });
            }
        }
    }
    for (const auto& mailbox : m_workspace->mailboxes) {
        if (mailbox->m_finishedIsDue) {
            keepFirstFailure(failure, [&] { (*mailbox->m_finished)(); });
        }
    }
}

} // namespace mote::detail
