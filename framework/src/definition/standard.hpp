#pragma once

#include "mote/fields.hpp"

#include <span>

namespace mote::detail {

struct StandardParameter {
    enum class Role : std::uint8_t {
        plain,
        kept,        ///< Worked out by the system, and read only.
        accumulator, ///< Does not outlast a batch once it differs between particles, so something must read it.
        atBirth,     ///< Stored only if an `update` reads it.
        birthFrame,  ///< Filled in by the system at birth, and stored only if an `update` reads it.
    };

    std::string_view name;
    std::uint8_t index; ///< One of `standard::`.
    Value value;
    Role role;
    FieldInfo info;
    /// To a game's own of its name and another type. One of the same type stands for it, so it must have no range, and
    /// do nothing unless something as new turns it on.
    bool givesWay = false;
};

[[nodiscard]] std::span<const StandardParameter> standardParameters();
[[nodiscard]] const StandardParameter* findStandard(std::string_view name);

} // namespace mote::detail
