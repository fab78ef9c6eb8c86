// Runs a formula an instruction at a time, each over the whole batch.

#include "formula/code.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formula/run_formula.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "kernels/noise.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

using detail::Operation;
using Operands = std::array<RawColumn, 3>;

HWY_INLINE Mask areEqual(Floats a, Floats b) {
    return {hn::Eq(a.raw, b.raw)};
}

/// NaN counts as 0.
HWY_INLINE Floats heldWithin(Floats x, Floats least, Floats greatest) {
    return clamp(select(areEqual(x, x), x, 0.f), least, greatest);
}

/// The lattice is moved off the whole numbers, where such noise is always 0.
HWY_INLINE Floats noiseAt(Floats x, Floats y, Floats z) {
    const auto near = [](Floats place) HWY_ATTR { return heldWithin(place, -4e6f, 4e6f); };
    return clamp(noiseSample({near(x) + 0.37f, near(y) + 0.61f, near(z) + 0.23f}, 2).height * (1.6f * 0x1p-31f), -1.f,
                 1.f);
}

template <Operation Which>
HWY_INLINE Floats resultOf(Floats a, [[maybe_unused]] Floats b, [[maybe_unused]] Floats c) {
    switch (Which) {
    case Operation::abs:
        return abs(a);
    case Operation::floor:
        return select(abs(a) < 0x1p22f, floor(a), a);
    case Operation::sqrt:
        return sqrt(max(a, 0.f));
    case Operation::sin:
        return clamp(direction(a).sin, -1.f, 1.f);
    case Operation::cos:
        return clamp(direction(a).cos, -1.f, 1.f);
    case Operation::exp:
        return exp(a);
    case Operation::log:
        return log(a);
    case Operation::add:
        return a + b;
    case Operation::subtract:
        return a - b;
    case Operation::multiply:
        return a * b;
    case Operation::divide:
        return select(abs(b) > 0.f, a / b, 0.f);
    case Operation::min:
        return min(a, b);
    case Operation::max:
        return max(a, b);
    case Operation::less:
        return select(a < b, 1.f, 0.f);
    case Operation::equal:
        return select(areEqual(a, b), 1.f, 0.f);
    case Operation::atan2:
        return atan2(a, b);
    case Operation::select:
        return select(abs(a) > 0.f, b, c);
    case Operation::clamp:
        return heldWithin(a, b, c);
    default:
        return noiseAt(a, b, c);
    }
}

/// A uniform operand is read from one vector again and again, which keeps branches out of the loop.
class OperandReader {
public:
    HWY_INLINE explicit OperandReader(RawColumn column)
        : m_data(column.isUniform() ? m_uniform.data() : column.data),
          m_mask(column.isUniform() ? 0 : ~std::size_t{0}) {
        store(column.uniform, m_uniform.data());
    }
    OperandReader(const OperandReader&) = delete;
    OperandReader& operator=(const OperandReader&) = delete;
    ~OperandReader() = default;

    [[nodiscard]] HWY_INLINE Floats at(std::size_t i) const { return load(m_data + (i & m_mask)); }

private:
    std::array<float, lanes> m_uniform{};
    const float* m_data;
    std::size_t m_mask;
};

template <Operation Which>
void runOver(const Operands& operands, std::size_t count, float* to) {
    const OperandReader a{operands[0]};
    const OperandReader b{operands[1]};
    const OperandReader c{operands[2]};
    MOTE_FOR_VECTORS (i, count) {
        store(resultOf<Which>(a.at(i), b.at(i), c.at(i)), to + i);
    }
}

void runOperation(Operation operation, const Operands& operands, std::size_t count, float* to) {
    constexpr auto first = static_cast<std::size_t>(Operation::abs);
    static constexpr auto loops = []<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::array{&runOver<static_cast<Operation>(first + Index)>...};
    }(std::make_index_sequence<static_cast<std::size_t>(Operation::noise) + 1 - first>{});
    loops[static_cast<std::size_t>(operation) - first](operands, count, to);
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {
namespace {

void runInstruction(detail::Operation operation, const std::array<RawColumn, 3>& operands, std::size_t count,
                    float* to) {
    MOTE_DISPATCH(runOperation, operation, operands, count, to);
}

} // namespace

std::array<RawColumn, 4> detail::runFormula(const FormulaCode& code, const FormulaColumns& columns) {
    std::array<RawColumn, FormulaCode::mostRegisters> values{};
    std::array<float*, FormulaCode::mostRegisters> memory{};
    const auto run = [&](const Instruction& instruction) -> RawColumn {
        const auto& [operation, operands, constant, result] = instruction;
        if (operation == Operation::constant) {
            return {nullptr, constant};
        }
        if (operandCountOf(operation) == 0) {
            return operation == Operation::random ? RawColumn{columns.random(operands[0])}
                                                  : columns.parameter(code.parameters[operands[0]], operands[1]);
        }
        std::array<RawColumn, 3> given{};
        for (std::size_t index = 0; index < operandCountOf(operation); ++index) {
            given[index] = values[operands[index]];
        }
        if (std::ranges::all_of(given, &RawColumn::isUniform)) {
            std::array<float, columnAlignment> one{};
            runInstruction(operation, given, 1, one.data());
            return {nullptr, one[0]};
        }
        float*& to = memory[result];
        to = to != nullptr ? to : columns.scratch();
        runInstruction(operation, given, columns.count, to);
        return {to};
    };
    for (const Instruction& instruction : code.instructions) {
        values[instruction.result] = run(instruction);
    }
    std::array<RawColumn, 4> results{};
    std::ranges::transform(code.results, results.begin(), [&](std::uint16_t result) { return values[result]; });
    return results;
}

} // namespace mote
#endif
