#include "formula/functions.hpp"

#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

/// Turns a tree into instructions.
class Lowering {
public:
    using Resolve = FunctionRef<FormulaParameter(const std::string&, Binding&)>;

    Lowering(FormulaCode& code, Assembler& assembler, Resolve resolve)
        : m_code(code), m_assembler(assembler), m_resolve(resolve) {}

    // NOLINTNEXTLINE(misc-no-recursion): the length of the text bounds it.
    Terms lower(const Syntax& node) {
        if (node.kind == Syntax::Kind::parameter) {
            return read(node.name, node.place);
        }
        // Reading only what is named keeps the rest from counting against the system's exactness.
        if (node.kind == Syntax::Kind::components && node.name.size() == 1 &&
            node.operands[0].kind == Syntax::Kind::parameter) {
            return read(node.operands[0].name + '.' + node.name, node.operands[0].place);
        }
        std::vector<Terms> operands;
        operands.reserve(node.operands.size());
        for (const Syntax& operand : node.operands) {
            operands.push_back(lower(operand));
        }
        if (node.kind == Syntax::Kind::call) {
            return callFunction(m_assembler, node, operands);
        }
        return node.kind == Syntax::Kind::constant ? constantsOf(node.value) : pick(node, operands[0]);
    }

private:
    Terms constantsOf(const Numbers& value) {
        Terms terms;
        for (std::size_t c = 0; c < value.count; ++c) {
            terms.push_back(m_assembler.constant(value[c]));
        }
        return terms;
    }

    Terms read(const std::string& name, std::size_t place) {
        const auto [entry, isNew] = m_parameters.try_emplace(name);
        if (isNew) {
            const FormulaParameter found = m_resolve(name, m_code.parameters.emplace_back());
            if (!found.problem.empty()) {
                throw FormulaProblem{place, found.problem};
            }
            for (std::size_t c = 0; c < found.components; ++c) {
                entry->second.push_back(found.isFlat && c == 2
                                            ? m_assembler.constant(0)
                                            : m_assembler.parameter(m_code.parameters.size() - 1, c));
            }
        }
        return entry->second;
    }

    static Terms pick(const Syntax& node, const Terms& whole) {
        const std::string_view letters = whole.size() == 4 ? "rgba" : std::string_view{"xyz"}.substr(0, whole.size());
        if (node.name.empty() || node.name.size() > 4 || node.name.find_first_not_of(letters) != std::string::npos) {
            throw FormulaProblem{node.place, "a " + numericTypeName(whole.size()) + " has no " + quote(node.name) +
                                                 "; write up to four of " + quote(letters)};
        }
        Terms picked;
        std::ranges::transform(node.name, std::back_inserter(picked),
                               [&](char letter) { return whole[letters.find(letter)]; });
        return picked;
    }

    FormulaCode& m_code;
    Assembler& m_assembler;
    Resolve m_resolve;
    std::map<std::string, Terms> m_parameters;
};

} // namespace

void compileFormula(FormulaCode& code, float least, float greatest,
                    FunctionRef<FormulaParameter(const std::string&, Binding&)> resolve) {
    Assembler assembler;
    assembler.finish(Lowering{code, assembler, resolve}.lower(code.syntax), least, greatest, code);
}

} // namespace mote::detail
