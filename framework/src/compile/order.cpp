#include "compile/compilation.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

/// Follows what the effectors do to each channel, in their order.
class OrderCheck {
public:
    explicit OrderCheck(const Compilation& compilation)
        : m_compilation(compilation), m_program(compilation.program), m_channels(m_program.channels.size()) {}

    void run() {
        for (std::size_t stage = 0; stage < m_compilation.facts.size(); ++stage) {
            noteWriters(stage);
        }
        for (std::size_t stage = 0; stage < m_compilation.facts.size(); ++stage) {
            m_isMisplaced = false;
            // Reads come first, so that an effector that reads what it modifies does not count as its reader.
            for (const bool modifications : {false, true}) {
                for (const Use& use : m_compilation.facts[stage].uses) {
                    if ((use.access == Access::modify) == modifications && use.selection.count > 0) {
                        checkUse(stage, use);
                    }
                }
            }
        }
        reportUnreadForces();
    }

private:
    using Use = Compilation::Use;
    using Role = StandardParameter::Role;

    struct Channel {
        std::optional<std::size_t> firstSetter;
        std::optional<std::size_t> firstMover; ///< The first stage to write it without reading it as the step began.
        std::optional<std::size_t> lastModifier;
        bool isRebuiltInStep = false;   ///< For each particle, and not only when drawn.
        const Symbol* unread = nullptr; ///< Set while it holds a force that nothing has read.
    };

    std::span<Channel> channelsOf(const Use& use) {
        return std::span{m_channels}.subspan(use.selection.first, use.selection.count);
    }

    void noteWriters(std::size_t stage) {
        const std::vector<Use>& uses = m_compilation.facts[stage].uses;
        const bool readsBefore = std::ranges::count(uses, Access::before, &Use::access) > 0;
        for (const Use& use : uses) {
            for (Channel& channel : use.selection.count > 0 ? channelsOf(use) : std::span<Channel>{}) {
                if (use.access == Access::start) {
                    channel.firstSetter = channel.firstSetter.value_or(stage);
                } else if (use.access == Access::write && !readsBefore) {
                    channel.firstMover = channel.firstMover.value_or(stage);
                }
            }
        }
    }

    void checkUse(std::size_t stage, const Use& use) {
        const Channel& first = m_channels[use.selection.first];
        if (use.access == Access::modify) {
            noteModification(stage, use);
        } else if (use.access == Access::read) {
            std::ranges::for_each(channelsOf(use), [](Channel& channel) { channel.unread = nullptr; });
            checkRead(stage, use);
        } else if (use.access == Access::before) {
            checkBefore(stage, use);
        } else if (use.access == Access::write && first.isRebuiltInStep) {
            const std::string earlier = m_compilation.nameOf(*first.lastModifier);
            report(stage, use,
                   "writes " + nameOf(use) + " after " + earlier + " has modified it; put it before " + earlier);
        }
    }

    void noteModification(std::size_t stage, const Use& use) {
        const Compilation::StageFacts& facts = m_compilation.facts[stage];
        for (std::size_t c = 0; c < use.selection.count; ++c) {
            if (use.binding->to[c].kind == Source::Kind::column) { // Or else it is the z of a 2D system.
                Channel& channel = m_channels[use.selection.first + c];
                channel.lastModifier = stage;
                channel.isRebuiltInStep |= !facts.hoisted && !facts.isCosmetic;
                channel.unread = use.selection.symbol->role() == Role::accumulator ? use.selection.symbol : nullptr;
            }
        }
    }

    void checkRead(std::size_t stage, const Use& use) const {
        const Hooks& hooks = m_program.stages[stage].hooks;
        const Source::Kind kind = use.binding->from[0].kind;
        const std::size_t channel = use.selection.first;
        if (kind == Source::Kind::constant) {
            return;
        }
        if (kind != Source::Kind::uniform && !hooks.update && !hooks.initialize) {
            report(stage, use,
                   nameOf(use) +
                       " differs between particles, but this needs one value; a curve on it must run by Time, "
                       "Progress or another uniform");
        } else if (channel == standard::progress && !m_program.duration) {
            report(stage, use, nameOf(use) + " needs a duration");
        } else if (channel == standard::heading && m_channels[channel].firstSetter > stage) {
            report(stage, use, nameOf(use) + " is read before it is set; put this after StartPosition");
        }
    }

    void checkBefore(std::size_t stage, const Use& use) {
        if (use.selection.symbol->role() != Role::plain) {
            report(stage, use, nameOf(use) + " is not remembered from the start of a step");
        }
        for (const Channel& channel : channelsOf(use)) {
            if (channel.firstMover > stage && !std::exchange(m_isMisplaced, true)) {
                report(stage, use,
                       "follows the change of " + nameOf(use) + " in a step; put it after " +
                           m_compilation.nameOf(*channel.firstMover));
            }
        }
    }

    void reportUnreadForces() const {
        const Symbol* reported = nullptr;
        for (const Channel& channel : m_channels) {
            if (channel.unread != nullptr && std::exchange(reported, channel.unread) != channel.unread) {
                const char* remedy =
                    reported->first == standard::spinScale ? "add Spin after it" : "add Motion after it";
                m_compilation.report(*channel.lastModifier,
                                     "changes " + quote(reported->name) + ", which nothing reads afterwards; " + remedy,
                                     "");
            }
        }
    }

    [[nodiscard]] static std::string nameOf(const Use& use) { return quote(use.selection.symbol->name); }
    void report(std::size_t stage, const Use& use, std::string message) const {
        m_compilation.report(stage, std::move(message), use.field);
    }

    const Compilation& m_compilation;
    const Program& m_program;
    std::vector<Channel> m_channels;
    bool m_isMisplaced = false; ///< The present stage has been reported so.
};

} // namespace

void checkOrder(const Compilation& compilation) {
    OrderCheck{compilation}.run();
}

} // namespace mote::detail
