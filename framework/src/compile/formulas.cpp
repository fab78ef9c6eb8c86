#include "compile/compilation.hpp"
#include "formula/code.hpp"
#include "mote/detail/type_names.hpp"

#include <algorithm>

namespace mote::detail {

bool bindFormula(Compilation& compilation, std::size_t stage, const FieldSurvey::FoundInput& input) {
    const auto resolve = [&](const std::string& name, Binding& binding) {
        FormulaParameter found;
        const Selection selection = compilation.program.symbols.select(name, nullptr, found.problem);
        if (found.problem.empty()) {
            found.components = binding.count = static_cast<std::uint8_t>(selection.count);
            found.isFlat = selection.symbol->isFlatIn(compilation.program.dimensions);
            compilation.facts[stage].uses.push_back(
                {&binding, selection, Access::read, input.field, input.info.birthOnly, true});
        }
        return found;
    };
    AnyInput& member = *input.member;
    const auto code = std::make_shared<FormulaCode>();
    member.code = code;
    try {
        code->syntax = parseFormula(member.formula);
        compileFormula(*code, std::max(input.info.min, -limits::magnitude), std::min(input.info.max, limits::magnitude),
                       resolve);
    } catch (const FormulaProblem& problem) {
        compilation.report(stage, input.field + ' ' + problem.describe(member.formula), input.field);
        return false;
    }
    member.binding.count = static_cast<std::uint8_t>(code->results.size());
    const bool fits = member.components == 0 || widensTo(member.binding.count, member.components);
    if (!fits) {
        compilation.report(stage,
                           input.field + " must be a " + numericTypeName(member.components) +
                               ", but its formula gives a " + numericTypeName(member.binding.count),
                           input.field);
    }
    return fits;
}

} // namespace mote::detail
