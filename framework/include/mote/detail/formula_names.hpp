#pragma once

#include "mote/function_ref.hpp"

#include <string>
#include <string_view>

namespace mote::detail {

/// A parameter's name as a formula has it: in single quotes, unless it is a plain word.
[[nodiscard]] std::string spellInFormula(std::string_view name);

/// Visits each parameter that a formula names, and rewrites those that `change` alters. A formula that does not parse
/// names none.
void changeNamesInFormula(std::string& formula, FunctionRef<void(std::string&)> change);

} // namespace mote::detail
