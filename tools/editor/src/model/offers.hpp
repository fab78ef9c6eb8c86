#pragma once

#include "model/scope.hpp"
#include "mote/library.hpp"

/// The effectors that can be added to a system.
namespace mote::editor {

/// One of each registered type, in the order of their roles.
[[nodiscard]] std::vector<Effector> effectorTypesOf(const Library& library);

/// Whether an effector may use the parameter in that way.
[[nodiscard]] bool allows(const Parameter& parameter, Access access);
/// Whether it is among the few that most effects drive, or is the author's own.
[[nodiscard]] bool isLikely(const Subject& subject, const Parameter& parameter);

/// Whether the author has yet to choose its parameter.
[[nodiscard]] bool needsSubject(Effector type);
/// A type that needs a parameter, set to work on this one with values that show at once.
[[nodiscard]] Effector aimedAt(Effector type, const Subject& subject);
/// By a quarter each way, so that choosing it shows at once.
void widen(Range& range, const FieldInfo& info);

/// Those whose title, help or usual names have every word of the query, in any letter case, the best first.
[[nodiscard]] std::vector<Effector> findEffectors(std::string_view query, const std::vector<Parameter>& scope,
                                                  const Library& library);

} // namespace mote::editor
