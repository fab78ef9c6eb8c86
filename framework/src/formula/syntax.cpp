#include "formula/syntax.hpp"

#include "mote/detail/formula_names.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/limits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <span>

namespace mote::detail {
namespace {

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

/// Letters of any alphabet count.
bool isInName(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || isDigit(letter) || letter == '_' ||
           static_cast<unsigned char>(letter) >= 0x80U;
}

/// From the loosest to the tightest. In each, a longer sign comes before one that it starts with.
constexpr std::array<std::array<std::string_view, 6>, 5> binaryOperators{
    {{"||"}, {"&&"}, {"<=", ">=", "==", "!=", "<", ">"}, {"+", "-"}, {"*", "/", "%"}}};

// NOLINTBEGIN(misc-no-recursion): `Nesting` bounds it.
class Parser {
public:
    explicit Parser(std::string_view text) : m_text(text) {}

    Syntax whole() {
        Syntax tree = conditional();
        if (skipSpace() < m_text.size()) {
            fail(m_text[m_next] == '=' ? "write == to compare" : "expected an operator or the end");
        }
        return tree;
    }

private:
    class Nesting {
    public:
        explicit Nesting(Parser& parser) : m_depth(parser.m_depth) {
            if (m_depth++ > limits::formulaNesting) {
                parser.fail("it is nested more than " + std::to_string(limits::formulaNesting) + " deep");
            }
        }
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --m_depth; }

    private:
        std::size_t& m_depth;
    };

    [[noreturn]] void fail(std::string message) const { throw FormulaProblem{m_next, std::move(message)}; }

    /// Returns the place of what comes next.
    std::size_t skipSpace() { return m_next = std::min(m_text.find_first_not_of(" \t\r\n", m_next), m_text.size()); }

    bool take(std::string_view sign) {
        const bool isNext = !sign.empty() && m_text.substr(skipSpace()).starts_with(sign);
        m_next += isNext ? sign.size() : 0;
        return isNext;
    }

    void expect(std::string_view sign) {
        if (!take(sign)) {
            fail("expected " + quote(sign));
        }
    }

    std::string_view takeWhile(bool (*belongs)(char)) {
        const std::size_t first = m_next;
        while (m_next < m_text.size() && belongs(m_text[m_next])) {
            ++m_next;
        }
        return m_text.substr(first, m_next - first);
    }

    template <class... Operands>
    static Syntax call(std::size_t place, std::string_view name, Operands... operands) {
        Syntax node{Syntax::Kind::call, place, std::string{name}};
        (node.operands.push_back(std::move(operands)), ...);
        return node;
    }

    Syntax conditional() {
        const Nesting nesting{*this};
        Syntax condition = binary(0);
        const std::size_t place = skipSpace();
        if (!take("?")) {
            return condition;
        }
        Syntax ifSo = conditional();
        expect(":");
        return call(place, "?", std::move(condition), std::move(ifSo), conditional());
    }

    Syntax binary(std::size_t level) {
        if (level == binaryOperators.size()) {
            return unary();
        }
        Syntax left = binary(level + 1);
        while (true) {
            const std::size_t place = skipSpace();
            const auto& signs = binaryOperators[level];
            const auto sign =
                std::ranges::find_if(signs, [this](std::string_view each) { return take(each); }) - signs.begin();
            if (sign == std::ssize(signs)) {
                return left;
            }
            left = call(place, signs[static_cast<std::size_t>(sign)], std::move(left), binary(level + 1));
        }
    }

    Syntax nestedUnary() {
        const Nesting nesting{*this};
        return unary();
    }

    Syntax unary() {
        const std::size_t place = skipSpace();
        if (const bool negates = take("-"); negates || take("+")) {
            return call(place, "*", Syntax{.place = place, .value = negates ? -1 : 1}, nestedUnary());
        }
        if (take("!")) {
            return call(place, "==", Syntax{.place = place}, nestedUnary());
        }
        Syntax base = primary();
        while (take(".")) {
            Syntax picked{Syntax::Kind::components, m_next, std::string{takeWhile(isInName)}};
            picked.operands.push_back(std::move(base));
            base = std::move(picked);
        }
        const std::size_t sign = skipSpace();
        if (take("^")) {
            return call(sign, "pow", std::move(base), nestedUnary());
        }
        return base;
    }

    /// After the opening bracket.
    Syntax list(Syntax node, std::string_view closing) {
        if (take(closing)) {
            return node;
        }
        do {
            node.operands.push_back(conditional());
        } while (take(","));
        expect(closing);
        return node;
    }

    Syntax primary() {
        const std::size_t place = skipSpace();
        if (take("(")) {
            Syntax inner = conditional();
            expect(")");
            return inner;
        }
        if (take("[")) {
            return list(call(place, "["), "]");
        }
        if (take("'")) {
            const std::string_view name = takeWhile([](char letter) { return letter != '\''; });
            expect("'");
            return {Syntax::Kind::parameter, place, std::string{name}};
        }
        if (place < m_text.size() && (isDigit(m_text[place]) || m_text[place] == '.' || m_text[place] == '#')) {
            return {.place = place, .value = m_text[place] == '#' ? color() : number()};
        }
        const std::string_view name = takeWhile(isInName);
        if (name.empty()) {
            fail("expected a number, a name or a bracket");
        }
        if (take("(")) {
            return list(call(place, name), ")");
        }
        return name == "pi" ? Syntax{.place = place, .value = std::numbers::pi}
                            : Syntax{Syntax::Kind::parameter, place, std::string{name}};
    }

    Numbers number() {
        const std::size_t first = m_next;
        takeWhile([](char letter) { return isDigit(letter) || letter == '.'; });
        if (m_next < m_text.size() && (m_text[m_next] == 'e' || m_text[m_next] == 'E')) {
            m_next += m_text.find_first_of("+-", m_next) == m_next + 1 ? 2U : 1U;
            takeWhile(isDigit);
        }
        const std::optional<float> value = readNumber(m_text.substr(first, m_next - first));
        if (!value || !(*value <= limits::magnitude)) {
            throw FormulaProblem{first, "expected a number of at most " + spell(limits::magnitude)};
        }
        return *value;
    }

    Numbers color() {
        const std::size_t first = m_next++;
        takeWhile(isInName);
        const std::optional<Color> value = readHexColor(m_text.substr(first, m_next - first));
        if (!value) {
            throw FormulaProblem{first, "expected a colour such as #ff8000"};
        }
        return *value;
    }

    std::string_view m_text;
    std::size_t m_next = 0;
    std::size_t m_depth = 0;
};
// NOLINTEND(misc-no-recursion)

} // namespace

std::string FormulaProblem::describe(std::string_view text) const {
    if (place >= text.size()) {
        return "is wrong at its end: " + message;
    }
    constexpr std::size_t shownBytes = 16;
    std::size_t end = std::min(place + shownBytes, text.size());
    while (end < text.size() && continuesCharacter(text[end])) {
        ++end;
    }
    const std::string_view before = text.substr(0, place);
    return "is wrong at character " +
           std::to_string(std::ssize(before) - std::ranges::count_if(before, continuesCharacter) + 1) + ", " +
           quote(text.substr(place, end - place)) + ": " + message;
}

Syntax parseFormula(std::string_view text) {
    if (text.size() > limits::formulaSize) {
        throw FormulaProblem{text.size(), "it is longer than " + std::to_string(limits::formulaSize) + " bytes"};
    }
    return Parser{text}.whole();
}

std::string spellInFormula(std::string_view name) {
    const bool isWord = !name.empty() && !isDigit(name.front()) && name != "pi" && std::ranges::all_of(name, isInName);
    return isWord ? std::string{name} : '\'' + std::string{name} + '\'';
}

void changeNamesInFormula(std::string& formula, FunctionRef<void(std::string&)> change) {
    std::map<std::size_t, std::string, std::greater<>> names; // From the last, so that the places stay good.
    try {
        const Syntax tree = parseFormula(formula);
        for (std::vector<const Syntax*> open{&tree}; !open.empty();) {
            const Syntax& node = *open.back();
            open.pop_back();
            std::ranges::transform(node.operands, std::back_inserter(open), [](const Syntax& each) { return &each; });
            if (node.kind == Syntax::Kind::parameter) {
                names[node.place] = node.name;
            }
        }
    } catch (const FormulaProblem&) {
        return;
    }
    for (const auto& [place, name] : names) {
        std::string changed = name;
        change(changed);
        if (changed != name) {
            formula.replace(place, name.size() + (formula[place] == '\'' ? 2 : 0), spellInFormula(changed));
        }
    }
}

} // namespace mote::detail
