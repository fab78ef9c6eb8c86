#pragma once

#include "formula/code.hpp"

#include <map>
#include <span>
#include <tuple>

namespace mote::detail {

/// Collects a formula's instructions. It makes each only once, and knows the least and the most that it can give.
class Assembler {
public:
    /// One number of a formula: an instruction.
    struct Term {
        Assembler* assembler;
        std::uint16_t index;

        friend Term operator+(Term a, Term b) { return a.assembler->make(Operation::add, a, b); }
        friend Term operator-(Term a, Term b) { return a.assembler->make(Operation::subtract, a, b); }
        friend Term operator*(Term a, Term b) { return a.assembler->make(Operation::multiply, a, b); }
        friend Term operator/(Term a, Term b) { return a.assembler->make(Operation::divide, a, b); }
    };

    [[nodiscard]] Term constant(float value) { return append({.constant = value}); }
    [[nodiscard]] Term parameter(std::size_t which, std::size_t component);
    /// Each is another.
    [[nodiscard]] Term random() { return append({Operation::random, {m_randoms++}}); }
    [[nodiscard]] Term make(Operation operation, Term a) { return make(operation, a, a, a); }
    [[nodiscard]] Term make(Operation operation, Term a, Term b) { return make(operation, a, b, a); }
    [[nodiscard]] Term make(Operation operation, Term a, Term b, Term c);
    [[nodiscard]] std::optional<float> valueOf(Term term) const;

    /// Gives the code the instructions that the results need, and their registers. Throws `FormulaProblem`.
    void finish(std::span<const Term> results, float least, float greatest, FormulaCode& code);

private:
    struct Span {
        float least;
        float greatest;
    };

    [[nodiscard]] Term append(const Instruction& instruction);
    [[nodiscard]] std::optional<Term> shortCut(Operation operation, Term a, Term b);
    [[nodiscard]] Span spanOf(const Instruction& instruction) const;
    void assignRegisters(std::span<const Term> results, FormulaCode& code) const;

    std::vector<Instruction> m_instructions;
    std::vector<Span> m_spans;
    std::map<std::tuple<Operation, std::array<std::uint16_t, 3>, std::uint32_t>, std::uint16_t> m_known;
    std::uint16_t m_randoms = 0;
};

} // namespace mote::detail
