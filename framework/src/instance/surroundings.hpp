#pragma once

#include "instance/provided.hpp"
#include "mote/time.hpp"
#include "mote/world_forces.hpp"

#include <string>
#include <vector>

namespace mote::detail {

/// All that the plays of one manager see of it.
struct Surroundings {
    struct Force {
        WorldForce force;
        std::uint64_t serial;
        Time age; ///< During an update, as of its end.

        [[nodiscard]] float duration() const {
            return std::visit([](const auto& each) { return each.duration; }, force);
        }
    };

    /// The name of an event that the game has asked the manager for.
    struct Topic {
        std::string event;
        bool isHeard = true;
    };

    std::vector<Force> forces; ///< Oldest first.
    std::vector<Topic> topics;
    Provided provided;
};

} // namespace mote::detail
