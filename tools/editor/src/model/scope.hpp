#pragma once

#include "model/place.hpp"
#include "mote/fields.hpp"

/// The names that a system's effectors can use, and values that fit them.
namespace mote::editor {

/// The system's own, then those that it inherits, then the standard ones that are left.
[[nodiscard]] std::vector<Parameter> parametersAt(const Definition& root, const Place& place);
/// The events of the system's parent.
[[nodiscard]] std::vector<std::string> eventsAbove(const Definition& root, const Place& place);

/// False for the parameters that a system keeps itself, such as the age.
[[nodiscard]] bool isSettable(const Parameter& parameter);

/// A numeric parameter, or some of its components.
struct Subject {
    std::string name; ///< "Color.a"
    Numbers value;
};

/// The whole parameter and its components; nothing if it is not numeric.
[[nodiscard]] std::vector<Subject> subjectsOf(const Parameter& parameter);

/// Declares a uniform, with a name like `wanted` that no other parameter there has, and returns that name.
std::string declareUniform(Definition& root, const Place& place, std::string wanted, const Numbers& value);

/// One of each component.
[[nodiscard]] Numbers onesOf(std::size_t components);

/// Sets each of the fields that take any numeric type to `value`, except, if asked, those that have its type.
void fillOpenFields(Fields::Visit fields, const Numbers& value, bool keepsFitting = false);
/// The value for `fillOpenFields` with which an effector leaves its subject as it is.
[[nodiscard]] Numbers neutralValue(const AnyPort& port, const Subject& subject);

} // namespace mote::editor
