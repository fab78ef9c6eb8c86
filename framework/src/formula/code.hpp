#pragma once

#include "formula/syntax.hpp"
#include "mote/detail/binding.hpp"
#include "mote/function_ref.hpp"
#include "mote/plan.hpp"
#include "mote/raw_column.hpp"

#include <deque>
#include <optional>

namespace mote::detail {

/// What a formula is made of once its vectors are taken apart. Each works on one number for each particle.
enum class Operation : std::uint8_t {
    // With no operand.
    constant,
    parameter,
    random,
    // With one.
    abs,
    floor,
    sqrt,
    sin,
    cos,
    exp,
    log,
    // With two.
    add,
    subtract,
    multiply,
    divide,
    min,
    max,
    less,
    equal,
    atan2,
    // With three.
    select,
    clamp,
    noise,
};

constexpr std::size_t operandCountOf(Operation operation) {
    return operation < Operation::abs ? 0 : (operation < Operation::add ? 1 : (operation < Operation::select ? 2 : 3));
}

struct Instruction {
    Operation operation = Operation::constant;
    /// While it is compiled, earlier instructions; then, their registers. For a parameter: which of
    /// `FormulaCode::parameters`, and the component. For a random number: its key.
    std::array<std::uint16_t, 3> operands{};
    float constant = 0;
    std::uint16_t result = 0; ///< A register.
};

/// A formula that is ready to run over columns. It never changes once its system is compiled.
struct FormulaCode {
    static constexpr std::size_t mostRegisters = 160;

    Syntax syntax;
    std::deque<Binding> parameters{}; ///< Compiling the system fills these in.
    std::vector<Instruction> instructions{};
    std::vector<std::uint16_t> results{}; ///< A register for each component.
    std::optional<Extent> extent{};       ///< Unset if it depends on the parameters without bound.
    bool isRandom = false;
};

/// A parameter as a formula sees it.
struct FormulaParameter {
    std::size_t components = 0;
    bool isFlat = false; ///< Its z is always 0.
    std::string problem{};
};

/// Fills in all but the syntax. The results are held from `least` to `greatest`, and NaN becomes the nearest to 0.
/// `resolve` is called once for each name, with its binding. Throws `FormulaProblem`.
void compileFormula(FormulaCode& code, float least, float greatest,
                    FunctionRef<FormulaParameter(const std::string& name, Binding& binding)> resolve);

/// Where a running formula gets its columns.
struct FormulaColumns {
    std::size_t count;
    FunctionRef<RawColumn(const Binding&, std::size_t component)> parameter;
    FunctionRef<float*(std::uint32_t key)> random;
    FunctionRef<float*()> scratch;
};

/// A result is uniform if all that it depends on is, and has the same bits either way.
[[nodiscard]] std::array<RawColumn, 4> runFormula(const FormulaCode& code, const FormulaColumns& columns);

} // namespace mote::detail
