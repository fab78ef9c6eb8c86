#include "field_table.hpp"

#include "mote/fields.hpp"

#include <iomanip>
#include <iterator>
#include <sstream>

namespace mote::test {
namespace {

class Tabulator final : public Fields {
public:
    Tabulator(FieldTable& table, std::string path) : m_table(table), m_path(std::move(path)) {}

private:
    FieldRule& put(std::string_view name, const std::string& value, const FieldInfo& info) {
        return m_table[below(name).m_path] = {info.required ? "required" : value, info.min, info.max};
    }
    [[nodiscard]] Tabulator below(std::string_view name) const { return {m_table, m_path + '/' + std::string{name}}; }

    void onNumbers(std::string_view name, Numbers& value, bool /*resizable*/, const FieldInfo& info) override {
        std::ostringstream text;
        for (std::size_t c = 0; c < value.count; ++c) {
            text << (c > 0 ? " " : "") << value[c];
        }
        put(name, text.str(), info);
    }
    void onInteger(std::string_view name, std::int64_t& value, const FieldInfo& info) override {
        put(name, std::to_string(value), info);
    }
    void onFlag(std::string_view name, bool& value, const FieldInfo& info) override {
        put(name, value ? "true" : "false", info);
    }
    void onText(std::string_view name, std::string& value, const FieldInfo& info) override { put(name, value, info); }
    void onChoice(std::string_view name, std::size_t& index, std::span<const std::string_view> choices,
                  const FieldInfo& info) override {
        put(name, std::string{choices[index]}, info).choices = std::set<std::string>(choices.begin(), choices.end());
    }
    void onGroup(std::string_view name, Visit members, const FieldInfo& /*info*/) override {
        Tabulator inner = below(name);
        members(inner);
    }
    void onSequence(std::string_view name, const Sequence& sequence, const FieldInfo& info) override {
        put(name, sequence.size == 0 ? "none" : std::to_string(sequence.size) + " elements", info);
        Tabulator inner = below(name);
        sequence.defaultElement(inner, "each");
        for (std::size_t index = 0; index < sequence.size && !info.required; ++index) {
            sequence.element(inner, std::to_string(index), index);
        }
    }
    void onPart(std::string_view name, Part& part, const FieldInfo& info) override {
        put(name, std::string{part ? part.name() : "none"}, info);
        if (!info.required) {
            Fields::onPart(name, part, info);
        }
    }
    void onInput(std::string_view name, AnyInput& input, const FieldInfo& info) override {
        put(name, input.parameter, info);
        Fields::onInput(name, input, info);
    }

    FieldTable& m_table;
    std::string m_path;
};

template <class... Types>
void listObject(Fields& fields, std::string_view name, const Value& value) {
    const auto list = [&]<class T>(const T* object) {
        if (object != nullptr) {
            T copy = *object;
            fields(name, copy);
        }
    };
    (list(value.as<Types>()), ...);
}

} // namespace

FieldTable fieldsOf(const Library& library) {
    FieldTable table;
    for (Part type : library.types()) {
        Tabulator fields{table, pathOf(type)};
        type.describe(fields);
    }
    Tabulator settings{table, "settings"};
    Settings{}.describe(settings);

    Tabulator parameters{table, "parameter"};
    for (const std::string_view name : standardParameterNames()) {
        const Value& value = *detail::standardValue(name);
        if (value.isNumeric()) {
            Numbers numbers = value.numbers();
            parameters(name, numbers, parameterInfo(name));
        }
        listObject<Texture, Sheet, Blend, Sort, Style, Material, Band>(parameters, name, value);
    }
    return table;
}

std::string pathOf(const Part& type) {
    constexpr std::array kinds{"effector/", "shape/", "distribution/"};
    return kinds[static_cast<std::size_t>(type.kind())] + std::string{type.name()};
}

void writeFields(std::ostream& out, const FieldTable& table) {
    for (const auto& [path, rule] : table) {
        out << path << ' ' << std::quoted(rule.fallback) << ' ' << std::setprecision(9) << rule.min << ' ' << rule.max;
        for (const std::string& choice : rule.choices) {
            out << ' ' << choice;
        }
        out << '\n';
    }
}

FieldTable readFields(std::istream& in) {
    FieldTable table;
    for (std::string line; std::getline(in, line);) {
        std::istringstream words{line};
        std::string path;
        std::string fallback;
        std::string min; // Streams write infinity, and do not read it.
        std::string max;
        words >> path >> std::quoted(fallback) >> min >> max;
        table[path] = {fallback, std::stof(min), std::stof(max), {std::istream_iterator<std::string>{words}, {}}};
    }
    return table;
}

} // namespace mote::test
