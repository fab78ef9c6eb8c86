#pragma once

#include "model/place.hpp"
#include "mote/fields.hpp"

#include <algorithm>
#include <set>

/// The names that a system's effectors can use, and values that fit them.
namespace mote::editor {

/// Null if there is none.
[[nodiscard]] const Parameter* findNamed(const std::vector<Parameter>& parameters, std::string_view name);
[[nodiscard]] bool declares(const Definition& system, std::string_view name);
template <class T>
[[nodiscard]] bool hasEffector(const Definition& system) {
    return std::ranges::any_of(system.effectors,
                               [](const Definition::Entry& entry) { return entry.effector.as<T>() != nullptr; });
}

/// What the system's ancestors declare and pass on to it, the nearest one's of each name.
[[nodiscard]] std::vector<Parameter> inheritedAt(const Definition& root, const Place& place);
/// The system's own, then those that it inherits, then the standard ones that are left.
[[nodiscard]] std::vector<Parameter> parametersAt(const Definition& root, const Place& place);
/// What a sub-emitter there can take from its parent's particles, with any other names that it has `taken` already.
[[nodiscard]] std::vector<Parameter> inheritableAt(const Definition& root, const Place& place,
                                                   std::span<const std::string> taken);
/// "born", "died", and those that its effectors raise.
[[nodiscard]] std::vector<std::string> eventsOf(const Definition& system);
/// The tags of the colliders in the whole draft.
[[nodiscard]] std::set<std::string> surfacesOf(const Definition& root);

/// Seconds, as far as the system's Lifetime and its start values tell.
[[nodiscard]] float longestLifeAt(const Definition& root, const Place& place);

/// False for the parameters that a system keeps itself, such as the age.
[[nodiscard]] bool isSettable(const Parameter& parameter);

/// A numeric parameter, or some of its components.
struct Subject {
    std::string name; ///< "Color.a"
    Numbers value;
};

[[nodiscard]] std::string spelledInFormula(const Subject& subject);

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
