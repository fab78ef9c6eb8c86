#include "formula/assembler.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace mote::detail {
namespace {

constexpr float unbounded = std::numeric_limits<float>::infinity();
constexpr std::size_t mostInstructions = 4096;

[[noreturn]] void refuseAsTooInvolved() {
    throw FormulaProblem{0, "it has too many parts; work some out in a varying of their own"};
}

} // namespace

Assembler::Term Assembler::parameter(std::size_t which, std::size_t component) {
    return append({Operation::parameter, {static_cast<std::uint16_t>(which), static_cast<std::uint16_t>(component)}});
}

std::optional<float> Assembler::valueOf(Term term) const {
    const Instruction& instruction = m_instructions[term.index];
    return instruction.operation == Operation::constant ? std::optional{instruction.constant} : std::nullopt;
}

Assembler::Term Assembler::make(Operation operation, Term a, Term b, Term c) {
    const std::optional<Term> known = shortCut(operation, a, b);
    return known ? *known : append({operation, {a.index, b.index, c.index}});
}

/// The z of a 2D system is 0, so these take the third dimension out of its formulas.
std::optional<Assembler::Term> Assembler::shortCut(Operation operation, Term a, Term b) {
    const auto is = [&](Term term, float value) { return valueOf(term) == value; };
    switch (operation) {
    case Operation::add:
        return is(a, 0) ? b : (is(b, 0) ? std::optional{a} : std::nullopt);
    case Operation::subtract:
        return is(b, 0) ? std::optional{a} : std::nullopt;
    case Operation::multiply:
        if (valueOf(a) && valueOf(b)) { // As a negative number is written.
            return constant(m_instructions[a.index].constant * m_instructions[b.index].constant);
        }
        return is(a, 0) || is(b, 1) ? a : (is(b, 0) || is(a, 1) ? std::optional{b} : std::nullopt);
    case Operation::divide:
        return is(a, 0) ? std::optional{a} : std::nullopt;
    default:
        return std::nullopt;
    }
}

Assembler::Term Assembler::append(const Instruction& instruction) {
    if (m_instructions.size() == mostInstructions) {
        refuseAsTooInvolved();
    }
    const auto [entry, isNew] = m_known.try_emplace(
        {instruction.operation, instruction.operands, std::bit_cast<std::uint32_t>(instruction.constant)},
        static_cast<std::uint16_t>(m_instructions.size()));
    if (isNew) {
        const Span span = spanOf(instruction);
        m_spans.push_back(span.least <= span.greatest ? span : Span{-unbounded, unbounded});
        m_instructions.push_back(instruction);
    }
    return {this, entry->second};
}

// Rounding never reverses an order, so the same sums of the ends bound the rounded results.
Assembler::Span Assembler::spanOf(const Instruction& instruction) const {
    const auto operand = [&](std::size_t which) {
        return which < operandCountOf(instruction.operation) ? m_spans[instruction.operands[which]] : Span{};
    };
    const Span a = operand(0);
    const Span b = operand(1);
    const Span c = operand(2);
    const auto ofCorners = [&](auto combine) {
        if (!std::isfinite(a.least + a.greatest + b.least + b.greatest)) {
            return Span{-unbounded, unbounded};
        }
        const auto [least, greatest] = std::minmax({combine(a.least, b.least), combine(a.least, b.greatest),
                                                    combine(a.greatest, b.least), combine(a.greatest, b.greatest)});
        return Span{least, greatest};
    };
    switch (instruction.operation) {
    case Operation::constant:
        return {instruction.constant, instruction.constant};
    case Operation::random:
    case Operation::less:
    case Operation::equal:
        return {0, 1};
    case Operation::sin:
    case Operation::cos:
    case Operation::noise:
        return {-1, 1};
    case Operation::atan2:
        return {-180, 180};
    case Operation::abs:
        return {0, std::max(-a.least, a.greatest)};
    case Operation::floor:
        return {std::floor(a.least), std::floor(a.greatest)};
    case Operation::sqrt:
        return {std::sqrt(std::max(a.least, 0.f)), std::sqrt(std::max(a.greatest, 0.f))};
    case Operation::add:
        return {a.least + b.least, a.greatest + b.greatest};
    case Operation::subtract:
        return {a.least - b.greatest, a.greatest - b.least};
    case Operation::multiply:
        return ofCorners(std::multiplies{});
    case Operation::divide:
        return b.least > 0 || b.greatest < 0 ? ofCorners(std::divides{}) : Span{-unbounded, unbounded};
    case Operation::min:
        return {std::min(a.least, b.least), std::min(a.greatest, b.greatest)};
    case Operation::max:
        return {std::max(a.least, b.least), std::max(a.greatest, b.greatest)};
    case Operation::select:
        return {std::min(b.least, c.least), std::max(b.greatest, c.greatest)};
    case Operation::clamp:
        return {std::min(std::max(a.least, b.least), c.least), std::min(std::max(a.greatest, b.greatest), c.greatest)};
    default:
        return {-unbounded, unbounded};
    }
}

void Assembler::finish(std::span<const Term> results, float least, float greatest, FormulaCode& code) {
    std::vector<Term> held;
    Extent extent;
    extent.min.count = extent.max.count = results.size();
    bool isBounded = true;
    for (const Term result : results) {
        isBounded &= std::isfinite(m_spans[result.index].least + m_spans[result.index].greatest);
        const Term term = held.emplace_back(make(Operation::clamp, result, constant(least), constant(greatest)));
        extent.min.values[held.size() - 1] = m_spans[term.index].least;
        extent.max.values[held.size() - 1] = m_spans[term.index].greatest;
    }
    code.extent = isBounded ? std::optional{extent} : std::nullopt;
    code.isRandom = m_randoms > 0;
    assignRegisters(held, code);
}

void Assembler::assignRegisters(std::span<const Term> results, FormulaCode& code) const {
    const auto operandsOf = [](auto& instruction) {
        return std::span{instruction.operands}.first(operandCountOf(instruction.operation));
    };
    std::vector<std::size_t> readers(m_instructions.size());
    for (const Term result : results) {
        ++readers[result.index];
    }
    for (std::size_t index = m_instructions.size(); index-- > 0;) {
        for (const std::uint16_t operand : operandsOf(m_instructions[index])) {
            readers[operand] += readers[index] > 0 ? 1U : 0U;
        }
    }

    std::vector<std::uint16_t> registers(m_instructions.size());
    std::vector<std::uint16_t> idle;
    std::uint16_t used = 0;
    for (std::size_t index = 0; index < m_instructions.size(); ++index) {
        if (readers[index] == 0) {
            continue;
        }
        Instruction& instruction = code.instructions.emplace_back(m_instructions[index]);
        for (std::uint16_t& operand : operandsOf(instruction)) {
            if (--readers[operand] == 0) {
                idle.push_back(registers[operand]);
            }
            operand = registers[operand];
        }
        if (idle.empty()) {
            idle.push_back(used++);
        }
        instruction.result = registers[index] = idle.back();
        idle.pop_back();
    }
    if (used > FormulaCode::mostRegisters) {
        refuseAsTooInvolved();
    }
    for (const Term result : results) {
        code.results.push_back(registers[result.index]);
    }
}

} // namespace mote::detail
