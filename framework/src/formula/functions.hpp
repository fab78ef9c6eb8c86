#pragma once

#include "formula/assembler.hpp"

namespace mote::detail {

/// A number, a vector or a colour of a formula.
using Terms = std::vector<Assembler::Term>;

/// The result of a function or an operator. Throws `FormulaProblem` for an unknown one, or operands that do not fit.
[[nodiscard]] Terms callFunction(Assembler& assembler, const Syntax& call, const std::vector<Terms>& operands);

} // namespace mote::detail
