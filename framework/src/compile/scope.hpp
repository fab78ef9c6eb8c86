#pragma once

#include "compile/program.hpp"
#include "definition/parameters.hpp"
#include "mote/settings.hpp"

#include <span>

namespace mote::detail {

/// A system, as far as compiling it or a descendant needs to know of it.
struct Scope {
    const Scope* parent; ///< Null for a root.
    const Program& program;
    std::span<const Parameter> parameters; ///< With their present values.
    const Settings& settings;
    std::string pointer; ///< As in `Diagnostic::pointer`.

    /// Whether it takes the standard parameters that it does not declare from its ancestors.
    [[nodiscard]] bool inherits() const { return parent != nullptr && settings.inherit.value_or(true); }

    /// Whether it or an ancestor declares a uniform or a varying of that name.
    [[nodiscard]] bool declaresOwn(std::string_view name) const {
        const Parameter* own = findParameter(parameters, name);
        return (own != nullptr && own->kind != Parameter::Kind::standard) ||
               (parent != nullptr && parent->declaresOwn(name));
    }

    /// The value that the system declares for a standard parameter, or inherits, or else the default.
    [[nodiscard]] const Value& declaredValue(std::string_view name) const {
        if (const Parameter* own = findParameter(parameters, name)) {
            return own->value;
        }
        return inherits() ? parent->declaredValue(name) : *standardValue(name);
    }
};

} // namespace mote::detail
