#include "formula/functions.hpp"

#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mote::detail {
namespace {

using Term = Assembler::Term;
using Op = Operation;

Term termLike(Term other, float value) {
    return other.assembler->constant(value);
}

template <Operation Which, class... Others>
Term apply(Term first, Others... others) {
    return first.assembler->make(Which, first, others...);
}

Term isZero(Term x) {
    return apply<Op::equal>(x, termLike(x, 0));
}

Term modulo(Term x, Term period) {
    return x - apply<Op::floor>(x / period) * period;
}

Term unitRange(Term x) {
    return apply<Op::clamp>(x, termLike(x, 0), termLike(x, 1));
}

Term otherSide(Term x) {
    return apply<Op::sqrt>(termLike(x, 1) - x * x);
}

/// A small whole power is exact, and takes a negative base.
Term power(Term base, Term exponent) {
    const float written = base.assembler->valueOf(exponent).value_or(0.5f);
    if (std::abs(written) > 16 || written != std::floor(written)) {
        return apply<Op::select>(apply<Op::less>(termLike(base, 0), base),
                                 apply<Op::exp>(apply<Op::log>(base) * exponent), isZero(exponent));
    }
    Term product = termLike(base, 1);
    for (auto count = static_cast<int>(std::abs(written)); count > 0; --count) {
        product = product * base;
    }
    return written < 0 ? termLike(base, 1) / product : product;
}

/// It works on each component by itself. A number goes with every component of a vector.
struct EachFunction {
    std::string_view name;
    std::size_t operands;
    Term (*apply)(const Terms& x);
};

constexpr auto eachFunctions = std::to_array<EachFunction>({
    {"+", 2, [](const Terms& x) { return x[0] + x[1]; }},
    {"-", 2, [](const Terms& x) { return x[0] - x[1]; }},
    {"*", 2, [](const Terms& x) { return x[0] * x[1]; }},
    {"/", 2, [](const Terms& x) { return x[0] / x[1]; }},
    {"%", 2, [](const Terms& x) { return modulo(x[0], x[1]); }},
    {"<", 2, [](const Terms& x) { return apply<Op::less>(x[0], x[1]); }},
    {">", 2, [](const Terms& x) { return apply<Op::less>(x[1], x[0]); }},
    {"<=", 2, [](const Terms& x) { return isZero(apply<Op::less>(x[1], x[0])); }},
    {">=", 2, [](const Terms& x) { return isZero(apply<Op::less>(x[0], x[1])); }},
    {"==", 2, [](const Terms& x) { return apply<Op::equal>(x[0], x[1]); }},
    {"!=", 2, [](const Terms& x) { return isZero(apply<Op::equal>(x[0], x[1])); }},
    {"&&", 2, [](const Terms& x) { return isZero(isZero(x[0]) + isZero(x[1])); }},
    {"||", 2, [](const Terms& x) { return isZero(isZero(x[0]) * isZero(x[1])); }},
    {"?", 3, [](const Terms& x) { return apply<Op::select>(x[0], x[1], x[2]); }},
    {"abs", 1, [](const Terms& x) { return apply<Op::abs>(x[0]); }},
    {"sign", 1, [](const Terms& x) { return apply<Op::less>(termLike(x[0], 0), x[0]) - apply<Op::less>(x[0], termLike(x[0], 0)); }},
    {"floor", 1, [](const Terms& x) { return apply<Op::floor>(x[0]); }},
    {"ceil", 1, [](const Terms& x) { return termLike(x[0], 0) - apply<Op::floor>(termLike(x[0], 0) - x[0]); }},
    {"round", 1, [](const Terms& x) { return apply<Op::floor>(x[0] + termLike(x[0], 0.5f)); }},
    {"fract", 1, [](const Terms& x) { return unitRange(x[0] - apply<Op::floor>(x[0])); }},
    {"mod", 2, [](const Terms& x) { return modulo(x[0], x[1]); }},
    {"sqrt", 1, [](const Terms& x) { return apply<Op::sqrt>(x[0]); }},
    {"pow", 2, [](const Terms& x) { return power(x[0], x[1]); }},
    {"exp", 1, [](const Terms& x) { return apply<Op::exp>(x[0]); }},
    {"log", 1, [](const Terms& x) { return apply<Op::log>(x[0]); }},
    {"sin", 1, [](const Terms& x) { return apply<Op::sin>(x[0]); }},
    {"cos", 1, [](const Terms& x) { return apply<Op::cos>(x[0]); }},
    {"tan", 1, [](const Terms& x) { return apply<Op::sin>(x[0]) / apply<Op::cos>(x[0]); }},
    {"asin", 1, [](const Terms& x) { return apply<Op::atan2>(x[0], otherSide(x[0])); }},
    {"acos", 1, [](const Terms& x) { return apply<Op::atan2>(otherSide(x[0]), x[0]); }},
    {"atan", 1, [](const Terms& x) { return apply<Op::atan2>(x[0], termLike(x[0], 1)); }},
    {"atan2", 2, [](const Terms& x) { return apply<Op::atan2>(x[0], x[1]); }},
    {"min", 2, [](const Terms& x) { return apply<Op::min>(x[0], x[1]); }},
    {"max", 2, [](const Terms& x) { return apply<Op::max>(x[0], x[1]); }},
    {"clamp", 3, [](const Terms& x) { return apply<Op::clamp>(x[0], x[1], x[2]); }},
    {"mix", 3, [](const Terms& x) { return x[0] + (x[1] - x[0]) * x[2]; }},
    {"lerp", 3, [](const Terms& x) { return x[0] + (x[1] - x[0]) * x[2]; }},
    {"step", 2, [](const Terms& x) { return isZero(apply<Op::less>(x[1], x[0])); }},
    {"smoothstep", 3,
     [](const Terms& x) {
         const Term t = unitRange((x[2] - x[0]) / (x[1] - x[0]));
         return unitRange(t * t * (termLike(t, 3) - termLike(t, 2) * t));
     }},
    {"random", 2, [](const Terms& x) { return x[0] + (x[1] - x[0]) * x[0].assembler->random(); }},
});

/// One call, whose operands are checked as they are used.
class Call {
public:
    Call(Assembler& assembler, const Syntax& syntax, const std::vector<Terms>& operands)
        : m_assembler(assembler), m_syntax(syntax), m_operands(operands) {}

    [[nodiscard]] Terms each(const EachFunction& function) const {
        expectOperands(function.operands);
        Terms result;
        for (std::size_t c = 0, count = commonCount(); c < count; ++c) {
            Terms components;
            std::ranges::transform(m_operands, std::back_inserter(components),
                                   [&](const Terms& operand) { return componentOf(operand, c); });
            result.push_back(function.apply(components));
        }
        return result;
    }

    [[nodiscard]] Terms vector() const {
        const Terms all = joined();
        if (all.size() < 2 || all.size() > 4) {
            fail("a vector has 2 or 3 numbers and a colour 4, not " + std::to_string(all.size()));
        }
        return all;
    }

    [[nodiscard]] Terms length() const {
        expectOperands(1);
        return {lengthOf(m_operands[0])};
    }

    [[nodiscard]] Terms distance() const {
        return {lengthOf(each({{}, 2, [](const Terms& x) { return x[0] - x[1]; }}))};
    }

    [[nodiscard]] Terms dot() const {
        return {sumOf(each({{}, 2, [](const Terms& x) { return x[0] * x[1]; }}))};
    }

    [[nodiscard]] Terms normalize() const {
        const Term factor = m_assembler.constant(1) / length()[0];
        Terms result = m_operands[0];
        std::ranges::for_each(result, [&](Term& term) { term = term * factor; });
        return result;
    }

    [[nodiscard]] Terms cross() const {
        expectOperands(2);
        const Terms a = vectorAt(0);
        const Terms b = vectorAt(1);
        const auto area = [&](std::size_t first, std::size_t second) {
            const Term one = a[first] * b[second];
            return one - a[second] * b[first];
        };
        return {area(1, 2), area(2, 0), area(0, 1)};
    }

    [[nodiscard]] Terms angle() const {
        expectOperands(1);
        const Terms v = vectorAt(0);
        return {apply<Op::atan2>(v[1], v[0])};
    }

    [[nodiscard]] Terms direction() const {
        expectOperands(1);
        return {apply<Op::cos>(numberAt(0)), apply<Op::sin>(numberAt(0))};
    }

    [[nodiscard]] Terms rotate() const {
        expectOperands(2);
        const Terms v = vectorAt(0);
        const Terms turn{apply<Op::cos>(numberAt(1)), apply<Op::sin>(numberAt(1))};
        Terms result = m_operands[0];
        result[0] = v[0] * turn[0] - v[1] * turn[1];
        result[1] = v[0] * turn[1] + v[1] * turn[0];
        return result;
    }

    [[nodiscard]] Terms noiseAt() const {
        Terms place = joined();
        if (place.empty() || place.size() > 3) {
            fail("noise takes 1 to 3 numbers, not " + std::to_string(place.size()) + "; pick some, as in Position.xy");
        }
        place.resize(3, m_assembler.constant(0));
        return {apply<Op::noise>(place[0], place[1], place[2])};
    }

private:
    [[noreturn]] void fail(std::string message) const { throw FormulaProblem{m_syntax.place, std::move(message)}; }

    void expectOperands(std::size_t count) const {
        if (m_operands.size() != count) {
            fail(m_syntax.name + " takes " + std::to_string(count) + (count == 1 ? " value" : " values") + ", not " +
                 std::to_string(m_operands.size()));
        }
    }

    [[nodiscard]] std::size_t commonCount() const {
        const std::size_t most = std::ranges::max(m_operands, {}, &Terms::size).size();
        for (const Terms& operand : m_operands) {
            if (operand.size() != 1 && !widensTo(operand.size(), most)) {
                fail("a " + numericTypeName(operand.size()) + " does not go with a " + numericTypeName(most));
            }
        }
        return most;
    }

    [[nodiscard]] Term componentOf(const Terms& value, std::size_t c) const {
        return value.size() == 1 ? value[0] : (c < value.size() ? value[c] : m_assembler.constant(0));
    }

    [[nodiscard]] Term numberAt(std::size_t index) const {
        if (m_operands[index].size() != 1) {
            fail(m_syntax.name + " takes a number, not a " + numericTypeName(m_operands[index].size()));
        }
        return m_operands[index][0];
    }

    /// With a z.
    [[nodiscard]] Terms vectorAt(std::size_t index) const {
        const Terms& v = m_operands[index];
        if (!widensTo(v.size(), 3)) {
            fail(m_syntax.name + " takes a vector, not a " + numericTypeName(v.size()));
        }
        return {v[0], v[1], componentOf(v, 2)};
    }

    [[nodiscard]] Terms joined() const {
        Terms all;
        for (const Terms& operand : m_operands) {
            all.insert(all.end(), operand.begin(), operand.end());
        }
        return all;
    }

    [[nodiscard]] Term sumOf(const Terms& terms) const {
        return std::accumulate(terms.begin(), terms.end(), m_assembler.constant(0));
    }

    [[nodiscard]] Term lengthOf(Terms v) const {
        std::ranges::for_each(v, [](Term& term) { term = term * term; });
        return apply<Op::sqrt>(sumOf(v));
    }

    Assembler& m_assembler;
    const Syntax& m_syntax;
    const std::vector<Terms>& m_operands;
};

struct WholeFunction {
    std::string_view name;
    Terms (Call::*apply)() const;
};

constexpr auto wholeFunctions = std::to_array<WholeFunction>({{"[", &Call::vector},
                                                              {"vec2", &Call::vector},
                                                              {"vec3", &Call::vector},
                                                              {"vec4", &Call::vector},
                                                              {"length", &Call::length},
                                                              {"distance", &Call::distance},
                                                              {"dot", &Call::dot},
                                                              {"normalize", &Call::normalize},
                                                              {"cross", &Call::cross},
                                                              {"angle", &Call::angle},
                                                              {"direction", &Call::direction},
                                                              {"rotate", &Call::rotate},
                                                              {"noise", &Call::noiseAt}});

} // namespace

Terms callFunction(Assembler& assembler, const Syntax& call, const std::vector<Terms>& operands) {
    if (call.name == "random" && operands.empty()) {
        return {assembler.random()};
    }
    const Call checked{assembler, call, operands};
    std::vector<std::string_view> names;
    for (const EachFunction& function : eachFunctions) {
        if (names.emplace_back(function.name) == call.name) {
            return checked.each(function);
        }
    }
    for (const WholeFunction& function : wholeFunctions) {
        if (names.emplace_back(function.name) == call.name) {
            return (checked.*function.apply)();
        }
    }
    throw FormulaProblem{call.place, "no function " + quote(call.name) + suggest(call.name, names)};
}

} // namespace mote::detail
