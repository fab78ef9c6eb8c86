#pragma once

#include "model/place.hpp"
#include "mote/function_ref.hpp"

#include <set>

/// Finds and follows the names by which an effect's parts refer to each other.
namespace mote::editor {

/// Visits each parameter that the effector names, in its formulas too, without components. `change` may alter them.
void changeParameterNames(Effector& effector, FunctionRef<void(std::string&)> change);
[[nodiscard]] std::set<std::string> parametersUsedBy(Effector effector);

/// Why a parameter that the system at `place` declares cannot take that name; empty if it can.
[[nodiscard]] std::string objectionToName(const Definition& root, const Place& place, const std::string& name);
/// Renames a parameter that the system declares, with its uses there and in the descendants that see it.
void renameParameter(Definition& system, const std::string& from, const std::string& to);

/// Call it when an effector's event has been renamed. The children follow, unless the system still raises the old one.
void followRenamedEvent(Definition& system, const std::string& from, const std::string& to);

} // namespace mote::editor
