#include "pixi_path.hpp"

#include "mote/detail/spelling.hpp"
#include "mote/limits.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace mote::detail::pixi {
namespace {

constexpr std::size_t deepestPath = 12; ///< Levels of brackets, signs and powers. Each may make two in the formula.

struct PathName {
    std::string_view name;
    std::string_view formula; ///< `$` is the first value, and `@` the second.
};

constexpr auto pathConstants = std::to_array<PathName>({{"x", pathDistance},
                                                        {"PI", "pi"},
                                                        {"E", "2.7182818"},
                                                        {"LN2", "0.6931472"},
                                                        {"LN10", "2.3025851"},
                                                        {"LOG2E", "1.442695"},
                                                        {"LOG10E", "0.4342945"},
                                                        {"SQRT1_2", "0.7071068"},
                                                        {"SQRT2", "1.4142135"}});

/// A name comes before any that starts with it. JavaScript's angles are radians, and a formula's are degrees.
constexpr auto pathFunctions = std::to_array<PathName>({
    {"abs", "abs($)"},
    {"acos", "(acos($) / 57.29578)"},
    {"asin", "(asin($) / 57.29578)"},
    {"atan", "(atan($) / 57.29578)"},
    {"atan2", "(atan2($, @) / 57.29578)"},
    {"cbrt", "(sign($) * pow(abs($), 1 / 3))"},
    {"ceil", "ceil($)"},
    {"cos", "cos(($) * 57.29578)"},
    {"exp", "exp($)"},
    {"floor", "floor($)"},
    {"fround", "($)"},
    {"hypot", "length([$, @])"},
    {"log", "log($)"},
    {"log10", "(log($) / 2.3025851)"},
    {"log2", "(log($) / 0.6931472)"},
    {"max", "max($, @)"},
    {"min", "min($, @)"},
    {"pow", "pow($, @)"},
    // PixiJS draws anew in each frame, where a formula's random() lasts for life.
    {"random", "fract(999 * sin(360 * random() + 137.5 * floor(60 * Age)))"},
    {"round", "round($)"},
    {"sign", "sign($)"},
    {"sin", "sin(($) * 57.29578)"},
    {"sqrt", "sqrt($)"},
    {"tan", "tan(($) * 57.29578)"},
});

const PathName* findIn(std::span<const PathName> table, std::string_view name) {
    const auto found = std::ranges::find(table, name, &PathName::name);
    return found != table.end() ? &*found : nullptr;
}

/// What PixiJS keeps of a path. It drops every character that is not arithmetic or the start of one of its names, and
/// takes the shortest name that fits, so `y = sinh(x);` runs as `sin(x)`.
std::string keptByPixi(std::string_view text) {
    std::string kept;
    while (!text.empty()) {
        std::size_t length = std::string_view{"0123456789.*-+/() ,"}.find(text[0]) != std::string_view::npos ? 1 : 0;
        for (const std::span<const PathName> table : {std::span<const PathName>{pathConstants}, {pathFunctions}}) {
            for (const PathName& entry : table) {
                length = length == 0 && text.starts_with(entry.name) ? entry.name.size() : length;
            }
        }
        kept += text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return kept;
}

struct PathMistake {
    std::string cause;
};

// NOLINTBEGIN(misc-no-recursion): `deepestPath` bounds it.
class PathTranslator {
public:
    /// `path` is for messages.
    PathTranslator(const Config& path, std::string text) : m_path(path), m_text(std::move(text)) {}

    /// Throws `PathMistake`.
    std::string whole() {
        requireShort(m_text);
        std::string formula = sum(0);
        if (skipSpace() < m_text.size()) {
            fail(m_text[m_next] == '^' ? "PixiJS has no ^; write pow(a, b)" : "expected one of + - * / or the end");
        }
        return formula;
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw PathMistake{(m_next < m_text.size() ? "at character " + std::to_string(m_next + 1) : "at its end") +
                          ", " + cause};
    }

    void requireShort(const std::string& text) const {
        if (text.size() > limits::formulaSize) {
            m_path.fail("is too long: it, and the formula that it becomes, may have " +
                        std::to_string(limits::formulaSize) + " bytes");
        }
    }

    std::size_t skipSpace() { return m_next = std::min(m_text.find_first_not_of(" \t\r\n", m_next), m_text.size()); }

    bool take(std::string_view sign) {
        const bool isNext = std::string_view{m_text}.substr(skipSpace()).starts_with(sign);
        m_next += isNext ? sign.size() : 0;
        return isNext;
    }

    void expect(std::string_view sign) {
        if (!take(sign)) {
            fail("expected " + quote(sign));
        }
    }

    /// Formulas give + - * / the precedence that JavaScript does, so they are copied in order.
    std::string sum(std::size_t depth) {
        std::string formula = operand(depth);
        while (skipSpace() < m_text.size() && std::string_view{"+-*/"}.find(m_text[m_next]) != std::string_view::npos) {
            formula += {' ', m_text[m_next++], ' '};
            formula += operand(depth);
            requireShort(formula);
        }
        return formula;
    }

    std::string operand(std::size_t depth) {
        if (depth > deepestPath) {
            m_path.fail("is nested more than " + std::to_string(deepestPath) + " deep");
        }
        if (const bool negates = take("-"); negates || take("+")) {
            return (negates ? "-" : "") + operand(depth + 1);
        }
        const std::string base = primary(depth);
        return take("**") ? filled("pow($, @)", base, operand(depth + 1)) : base;
    }

    std::string primary(std::size_t depth) {
        if (take("(")) {
            const std::string inner = sum(depth + 1);
            expect(")");
            return filled("($)", inner);
        }
        if (const std::string_view digits = ahead("0123456789."); !digits.empty()) {
            if (!(readNumber(digits).value_or(INFINITY) <= limits::magnitude)) {
                fail("expected a number of at most " + spell(limits::magnitude));
            }
            m_next += digits.size();
            return std::string{digits};
        }
        const std::string_view name = ahead("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
        if (const PathName* constant = findIn(pathConstants, name)) {
            m_next += name.size();
            return std::string{constant->formula};
        }
        const PathName& function = functionNamed(name);
        m_next += name.size();
        return call(function, depth);
    }

    /// The run of those letters that comes next.
    [[nodiscard]] std::string_view ahead(std::string_view letters) const {
        const std::string_view rest = std::string_view{m_text}.substr(m_next);
        return rest.substr(0, rest.find_first_not_of(letters));
    }

    [[nodiscard]] const PathName& functionNamed(std::string_view name) const {
        const PathName* function = findIn(pathFunctions, name);
        if (function == nullptr) {
            std::vector<std::string_view> names;
            std::ranges::transform(pathFunctions, std::back_inserter(names), &PathName::name);
            std::ranges::transform(pathConstants, std::back_inserter(names), &PathName::name);
            fail(name.empty()     ? "expected a number, a name or a bracket"
                 : name == "Math" ? "PixiJS takes functions without \"Math.\""
                                  : "PixiJS has no " + quote(name) + suggest(name, names));
        }
        return *function;
    }

    std::string call(const PathName& function, std::size_t depth) {
        expect("(");
        std::vector<std::string> values;
        while (!take(")")) {
            if (!values.empty() && !take(",")) {
                expect(")");
            }
            values.push_back(sum(depth + 1));
        }
        if (!values.empty() && (function.name == "max" || function.name == "min" || function.name == "hypot")) {
            return foldedOver(function, values);
        }
        // JavaScript passes over values beyond those that a function takes.
        const auto takes = [&](char mark) { return function.formula.find(mark) != std::string_view::npos; };
        if (values.size() < (takes('@') ? 2U : (takes('$') ? 1U : 0U))) {
            fail(std::string{function.name} + " lacks a value");
        }
        values.resize(2);
        return filled(function.formula, values[0], values[1]);
    }

    /// For a function of any number of values. Halving them keeps the formula shallow.
    [[nodiscard]] std::string foldedOver(const PathName& function, std::span<const std::string> values) const {
        if (values.size() == 1) {
            return filled(function.name == "hypot" ? "abs($)" : "($)", values[0]);
        }
        const auto half = [&](std::span<const std::string> some) {
            return some.size() == 1 ? some[0] : foldedOver(function, some);
        };
        return filled(function.formula, half(values.first(values.size() / 2)), half(values.subspan(values.size() / 2)));
    }

    [[nodiscard]] std::string filled(std::string_view pattern, std::string_view first,
                                     std::string_view second = {}) const {
        std::string formula;
        for (const char& letter : pattern) {
            formula += letter == '$' ? first : (letter == '@' ? second : std::string_view{&letter, 1});
        }
        requireShort(formula);
        return formula;
    }

    const Config& m_path;
    std::string m_text;
    std::size_t m_next = 0;
};
// NOLINTEND(misc-no-recursion)

} // namespace

std::optional<std::string> translatePath(const Config& path, Diagnostics& warnings) {
    const std::string text = path.text();
    std::string cause;
    try {
        return PathTranslator{path, text}.whole();
    } catch (const PathMistake& mistake) {
        cause = mistake.cause;
    }
    try {
        const std::string kept = keptByPixi(text);
        std::string formula = PathTranslator{path, kept}.whole();
        warnings.push_back(path.about(quote(text) + " runs as " + quote(kept) + ", as in PixiJS: " + cause));
        return formula;
    } catch (const PathMistake&) {
        warnings.push_back(path.about(quote(text) + " is not followed, and particles move straight: " + cause));
        return std::nullopt;
    }
}

} // namespace mote::detail::pixi
