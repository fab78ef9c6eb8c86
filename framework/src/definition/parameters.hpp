#pragma once

#include "mote/param.hpp"

#include <algorithm>
#include <span>

/// Finding parameters by name, and giving them values. What these throw names no system.
namespace mote::detail {

/// A pointer to the parameter of that name, or null.
template <class Parameters>
[[nodiscard]] auto* findParameter(Parameters& parameters, std::string_view name) {
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    return found != parameters.end() ? &*found : nullptr;
}

/// "Velocity" for "Velocity.y".
[[nodiscard]] inline std::string_view withoutSuffix(std::string_view name) {
    return name.substr(0, name.find('.'));
}

/// The first and the count of the components of `whole` that the suffix of `name` picks; or none, and a `problem`.
[[nodiscard]] std::pair<std::size_t, std::size_t> pickComponents(std::string_view name, const Value& whole,
                                                                 std::string& problem);

/// The whole value of a declared or standard parameter, once `name`, which may have a suffix, is set to `value`.
[[nodiscard]] Value valueAfterSetting(std::span<const Parameter> declared, std::string_view name, const Value& value);

/// Throws `Error` if the value is out of the parameter's range. For numbers it does not allocate otherwise.
void checkValue(std::string_view name, const Value& value);

[[noreturn]] void failUndeclared(std::span<const Parameter> declared, std::string_view name);

} // namespace mote::detail
