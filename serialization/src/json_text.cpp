#include "json/json_text.hpp"

#include "json_tokens.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/limits.hpp"

#include <algorithm>
#include <set>
#include <sstream>
#include <tuple>

namespace mote::detail {
namespace {

constexpr std::size_t lineWidth = 116;
constexpr std::size_t mostDiagnostics = 100;

/// Follows the parser through a text: checks what it does not, and notes the lines of some pointers.
class Scanner final : public nlohmann::json_sax<JsonIn> {
public:
    /// Without `repeats` to warn in, a repeated key is an error.
    explicit Scanner(std::string_view text, Diagnostics* repeats = nullptr)
        : m_text(text), m_stream(std::string{text}), m_repeats(repeats) {}

    /// Without following its place, which takes longer; so a problem has no line, and may be misnamed.
    void check() { JsonIn::sax_parse(m_text, this, nlohmann::json::input_format_t::json, true, true); }

    /// Keys are pointers in lower case.
    void scan(std::map<std::string, std::size_t>* lines = nullptr) {
        m_lines = lines;
        JsonIn::sax_parse(m_stream, this, nlohmann::json::input_format_t::json, true, true);
    }

    bool null() override { return value(); }
    bool boolean(bool /*flag*/) override { return value(); }
    bool number_integer(number_integer_t /*number*/) override { return value(); }
    bool number_unsigned(number_unsigned_t /*number*/) override { return value(); }
    bool number_float(number_float_t /*number*/, const string_t& /*text*/) override { return value(); }
    bool string(string_t& /*text*/) override { return value(); }
    bool binary(binary_t& /*bytes*/) override { return value(); }
    bool start_object(std::size_t /*size*/) override { return open(false); }
    bool start_array(std::size_t /*size*/) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        if (!m_levels.back().keys.insert(name).second) {
            noteRepeat("the key " + quote(name) + " is given twice");
        }
        enter(name);
        return true;
    }

    bool parse_error(std::size_t position, const std::string& token,
                     const nlohmann::detail::exception& error) override {
        const std::string_view what = error.what();
        if (what.find("unexpected end of input") != std::string_view::npos || m_stream.eof()) {
            fail("the file is cut off, or a bracket or quote is not closed");
        }
        const std::string near =
            lowerCase(m_text.substr(std::min(position - std::min<std::size_t>(position, 2), m_text.size()), 5));
        if (near.find("nan") < 2 || near.find("inf") < 2) {
            fail(
                R"(not valid JSON: NaN and Infinity are not numbers; in a .mote file, an endless lifetime is "infinity", in quotes)");
        }
        // The library's message ends with the cause, and what it last read.
        const std::size_t dash = what.find(" - ");
        const std::string_view cause = what.substr(dash != std::string_view::npos ? dash + 3 : what.find("] ") + 2);
        fail("not valid JSON: " +
             std::string{cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")))} + ", near " +
             quote(std::string_view{token}.substr(token.size() - std::min<std::size_t>(token.size(), 24))));
    }

private:
    struct Level {
        bool isArray;
        std::string pointer;
        std::size_t elements = 0;
        std::set<std::string> keys{};
    };

    /// Of the last character but one that was read, since the parser looks ahead by one.
    std::size_t line() {
        const auto offset = static_cast<std::size_t>(m_stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        for (; m_counted + 1 < offset; ++m_counted) {
            m_line += m_text[m_counted] == '\n' ? 1U : 0U;
        }
        return m_line;
    }

    [[noreturn]] void fail(std::string message) {
        throw Error{Diagnostic{.message = std::move(message), .line = line()}};
    }

    void noteRepeat(const std::string& message) {
        if (m_repeats == nullptr) {
            fail(message);
        }
        if (m_repeats->size() < mostDiagnostics) {
            m_repeats->push_back({.message = message + "; the last counts", .line = line()});
        }
    }

    void enter(std::string_view step) {
        if (m_lines != nullptr) {
            m_pointer = m_levels.empty() ? "" : pointerTo(m_levels.back().pointer, lowerCase(step.substr(0, 256)));
            if (const auto wanted = m_lines->find(m_pointer); wanted != m_lines->end()) {
                wanted->second = line();
            }
        }
    }

    bool value() {
        if (m_lines != nullptr && (m_levels.empty() || m_levels.back().isArray)) {
            enter(m_levels.empty() ? "" : std::to_string(m_levels.back().elements++));
        }
        return true;
    }

    bool open(bool isArray) {
        value();
        if (m_levels.size() == limits::nesting) {
            fail("brackets nest more than " + std::to_string(limits::nesting) + " deep");
        }
        m_levels.push_back({isArray, m_pointer});
        return true;
    }

    bool close() {
        m_levels.pop_back();
        return true;
    }

    std::string_view m_text;
    std::istringstream m_stream;
    Diagnostics* m_repeats;
    std::vector<Level> m_levels;
    std::string m_pointer;
    std::map<std::string, std::size_t>* m_lines = nullptr;
    std::size_t m_counted = 0;
    std::size_t m_line = 1;
};

/// With a space for each comma that ends a list or an object, as people leave them.
std::string withoutTrailingCommas(std::string_view text) {
    std::string plain{text};
    char last = ',';
    std::size_t comma = std::string::npos;
    for (std::size_t offset = skipTrivia(text, 0); offset < text.size();
         offset = skipTrivia(text, skipToken(text, offset))) {
        const char token = text[offset];
        if ((token == ']' || token == '}') && comma != std::string::npos) {
            plain[comma] = ' ';
        }
        comma = token == ',' && last != ',' && last != '[' && last != '{' ? offset : std::string::npos;
        last = token;
    }
    return plain;
}

/// `depth` is negative for all on one line.
std::string layOut(const JsonOut& value, int depth, std::size_t taken) {
    if (!value.is_structured()) {
        return value.dump();
    }
    if (depth >= 0) {
        if (std::string line = layOut(value, -1, 0);
            value.empty() || (depth > 0 && taken + line.size() <= lineWidth && !value.contains("effectors"))) {
            return line;
        }
    }
    const std::string indent(static_cast<std::size_t>(depth + 1) * 2, ' ');
    std::string text{value.is_array() ? "[" : "{"};
    for (auto item = value.begin(); item != value.end(); ++item) {
        const std::string key = value.is_object() ? JsonOut(item.key()).dump() + ": " : "";
        const bool isFirst = item == value.begin();
        text += isFirst ? "" : ",";
        text += depth >= 0 ? '\n' + indent : std::string{isFirst ? "" : " "};
        text += key;
        const bool isListOfParts = key == "\"effectors\": " || key == "\"children\": ";
        text += layOut(*item, depth < 0 ? -1 : depth + 1, isListOfParts ? lineWidth : indent.size() + key.size());
    }
    return text + (depth >= 0 ? '\n' + indent.substr(2) : "") + (value.is_array() ? ']' : '}');
}

void findLines(std::string_view text, Diagnostics& diagnostics) {
    if (diagnostics.empty()) {
        return;
    }
    diagnostics.resize(std::min(diagnostics.size(), mostDiagnostics));
    const auto forEachPrefix = [](const Diagnostic& diagnostic, const auto& visit) {
        const std::string pointer = lowerCase(diagnostic.pointer) + '/';
        for (std::size_t end = pointer.find('/'); end != std::string::npos; end = pointer.find('/', end + 1)) {
            visit(pointer.substr(0, end));
        }
    };
    std::map<std::string, std::size_t> lines;
    for (const Diagnostic& diagnostic : diagnostics) {
        forEachPrefix(diagnostic, [&](const std::string& prefix) { lines[prefix]; });
    }
    Diagnostics repeats; // Parsing has dealt with them.
    Scanner{withoutTrailingCommas(text), &repeats}.scan(&lines);
    for (Diagnostic& diagnostic : diagnostics) {
        const bool isPlaced = !diagnostic.file.empty() || (diagnostic.pointer.empty() && diagnostic.line > 0);
        forEachPrefix(diagnostic, [&](const std::string& prefix) {
            diagnostic.line = !isPlaced && lines[prefix] > 0 ? lines[prefix] : diagnostic.line;
        });
    }
    std::ranges::sort(diagnostics, {},
                      [](const Diagnostic& d) { return std::tie(d.file, d.line, d.pointer, d.message); });
}

} // namespace

JsonIn parseJson(std::string_view text, Diagnostics* repeats) {
    requireUtf8(text);
    try {
        Scanner{text}.check();
    } catch (const Error&) {
        const std::string plain = withoutTrailingCommas(text);
        Scanner{plain, repeats}.scan();
        return JsonIn::parse(plain, nullptr, true, true);
    }
    return JsonIn::parse(text, nullptr, true, true);
}

Effect withLines(const SourceFile& source, FunctionRef<Effect()> read) {
    try {
        Effect effect = read();
        findLines(source.bytes, source.warnings);
        return effect;
    } catch (const Error& error) {
        Diagnostics problems = error.diagnostics();
        findLines(source.bytes, problems);
        throw Error{std::move(problems)};
    }
}

std::string formatJson(const JsonOut& value, int depth, std::size_t column) {
    return layOut(value, depth, column);
}

std::string formatJson(const JsonOut& value) {
    try {
        return layOut(value, 0, 0) + '\n';
    } catch (const nlohmann::json::type_error&) {
        throw Error{"a name or text in the effect is not valid UTF-8"};
    }
}

} // namespace mote::detail
