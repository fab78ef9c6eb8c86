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
        birthFrame,  ///< The same, and filled in by the system.
    };

    std::string_view name;
    std::uint8_t slot;
    Value value;
    Role role;
    FieldInfo info;
};

[[nodiscard]] std::span<const StandardParameter> standardParameters();
[[nodiscard]] const StandardParameter* findStandard(std::string_view name);

} // namespace mote::detail
