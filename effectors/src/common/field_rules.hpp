#pragma once

#include "kernels/vector_math.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"
#include "mote/fields.hpp"

/// Rules about fields and parameters that several effectors share.
namespace mote {

/// "Position" for both "Position" and "Position.x".
inline std::string_view withoutComponent(std::string_view parameter) {
    return parameter.substr(0, parameter.find('.'));
}

/// Whether a parameter is a velocity, or a component of one, and so grows with a magnified effect.
inline bool isVelocity(std::string_view parameter) {
    constexpr std::string_view velocity = param::velocity.name;
    return parameter == param::speed.name ||
           (parameter.starts_with(velocity) && withoutComponent(parameter) == velocity);
}

inline bool isAge(std::string_view parameter) {
    return parameter == param::age.name || parameter == param::normalizedAge.name;
}

/// Why a value of `components` numbers does not fit the bound port; empty if it does.
inline std::string mismatch(std::string_view field, std::size_t components, const AnyPort& port) {
    if (detail::widensTo(components, port.boundComponents())) {
        return {};
    }
    return std::string{field} + " is a " + detail::numericTypeName(components) + ", but " +
           detail::quote(port.parameter) + " is a " + detail::numericTypeName(port.boundComponents());
}

/// Lists a direction, which must not be zero.
inline void describeAxis(Fields& f, std::string_view name, Vec3& axis, std::string_view help) {
    f(name, axis, {.help = help});
    f.require(length(axis) != 0, name, "must not be zero");
}

} // namespace mote
