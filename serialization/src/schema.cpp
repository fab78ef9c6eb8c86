#include "field_writer.hpp"
#include "file_use.hpp"
#include "mote/detail/spelled_values.hpp"
#include "mote/effect_file.hpp"
#include "json/json_text.hpp"

#include <cmath>

namespace mote {
namespace {

using detail::JsonOut;

JsonOut reference(const std::string& definition) {
    return {{"$ref", "#/definitions/" + definition}};
}

JsonOut ofType(const char* type) {
    return {{"type", type}};
}

JsonOut anyOf(std::initializer_list<JsonOut> forms) {
    return {{"anyOf", std::vector<JsonOut>(forms)}};
}

JsonOut listOf(JsonOut element) {
    return {{"type", "array"}, {"items", std::move(element)}};
}

JsonOut mapOf(JsonOut element) {
    return {{"type", "object"}, {"additionalProperties", std::move(element)}};
}

JsonOut objectWith(JsonOut properties) {
    return {{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}};
}

JsonOut ranged(const char* type, const FieldInfo& info) {
    JsonOut schema = ofType(type);
    for (const auto& [key, bound] : {std::pair{"minimum", info.min}, std::pair{"maximum", info.max}}) {
        if (std::abs(bound) < limits::magnitude) {
            schema[key] = bound;
        }
    }
    return schema;
}

/// `components` is 0 for any numeric type.
JsonOut numbersSchema(std::size_t components, const FieldInfo& info) {
    const JsonOut number = anyOf({ranged("number", info), {{"const", "infinity"}}});
    if (components == 1) {
        return std::isinf(info.max) ? number : ranged("number", info);
    }
    JsonOut list = listOf(ranged("number", info));
    list.update({{"minItems", components == 4 ? 4 : 2}, {"maxItems", components == 0 ? 4 : components}});
    if (components == 0) {
        return anyOf({number, list, reference("hexColor")});
    }
    return components == 4 ? anyOf({reference("hexColor"), list}) : list;
}

constexpr std::array<const char*, 3> kindNames{"effector", "shape", "distribution"};

/// Turns a field list into the schema of an object.
class SchemaWriter final : public Fields {
public:
    static JsonOut object(Visit members) {
        SchemaWriter writer;
        members(writer);
        JsonOut schema = objectWith(std::move(writer.m_properties));
        if (!writer.m_required.empty()) {
            schema["required"] = writer.m_required;
        }
        return schema;
    }

    static JsonOut value(Visit field) { return object(field)["properties"].front(); }

private:
    void put(std::string_view name, JsonOut schema, const FieldInfo& info) {
        if (schema.contains("$ref")) { // Which hides the keys beside it.
            schema = {{"allOf", JsonOut::array({schema})}};
        }
        if (!info.help.empty()) {
            schema["description"] =
                std::string{info.help} + (info.unit.empty() ? "" : " (" + std::string{info.unit} + ')');
        }
        m_properties[std::string{name}] = std::move(schema);
        if (info.required) {
            m_required.emplace_back(name);
        }
    }

    void onNumbers(std::string_view name, Numbers& value, bool resizable, const FieldInfo& info) override {
        put(name, numbersSchema(resizable ? 0 : value.count, info), info);
    }
    void onInteger(std::string_view name, std::int64_t& /*value*/, const FieldInfo& info) override {
        put(name, ranged("integer", info), info);
    }
    void onFlag(std::string_view name, bool& /*value*/, const FieldInfo& info) override {
        put(name, ofType("boolean"), info);
    }
    void onText(std::string_view name, std::string& /*value*/, const FieldInfo& info) override {
        put(name, ofType("string"), info);
    }
    void onChoice(std::string_view name, std::size_t& /*index*/, std::span<const std::string_view> choices,
                  const FieldInfo& info) override {
        put(name, {{"enum", std::vector<std::string>(choices.begin(), choices.end())}}, info);
    }
    void onGroup(std::string_view name, Visit members, const FieldInfo& info) override {
        put(name, object(members), info);
    }
    void onSequence(std::string_view name, const Sequence& sequence, const FieldInfo& info) override {
        const JsonOut element = value([&](Fields& f) { sequence.defaultElement(f, name); });
        put(name, sequence.isOptional ? anyOf({element, ofType("null")}) : listOf(element), info);
    }
    void onTexture(std::string_view name, Texture& texture, const FieldInfo& info) override {
        put(name, anyOf({ofType("string"), object([&](Fields& f) { texture.describe(f); })}), info);
    }
    void onShader(std::string_view name, Shader& shader, const FieldInfo& info) override {
        put(name, anyOf({ofType("string"), object([&](Fields& f) { shader.describe(f); })}), info);
    }
    void onPart(std::string_view name, Part& part, const FieldInfo& info) override {
        put(name, reference(kindNames[static_cast<std::size_t>(part.kind())]), info);
    }
    void onInput(std::string_view name, AnyInput& input, const FieldInfo& info) override {
        put(name,
            anyOf({numbersSchema(input.components, info), reference("parameterName"), reference("formula"),
                   reference("distribution")}),
            info);
    }
    void onPort(std::string_view name, AnyPort& /*port*/, const FieldInfo& info) override {
        put(name, reference("name"), info);
    }

    JsonOut m_properties = JsonOut::object();
    std::vector<std::string> m_required;
};

JsonOut withDefaults(const Library& library, Fields::Visit members) {
    JsonOut schema = SchemaWriter::object(members);
    detail::WriteContext context{library, {}};
    const JsonOut defaults = detail::FieldWriter::whole(context, members);
    for (const auto& [name, value] : defaults.items()) {
        schema["properties"][name]["default"] = value;
    }
    return schema;
}

/// Adds the definition of each type, of each kind, and of changes to effectors.
void defineTypes(const Library& library, JsonOut& definitions) {
    JsonOut changes = objectWith(JsonOut::object());
    for (Part part : library.types()) {
        const std::string name{part.name()};
        const std::string kind = kindNames[static_cast<std::size_t>(part.kind())];
        JsonOut schema = withDefaults(library, [&](Fields& f) { part.describe(f); });
        if (part.kind() == Part::Kind::effector) {
            schema["properties"]["enabled"] = {{"type", "boolean"}, {"default", true}};
            changes["patternProperties"]['^' + name + "( [0-9]+)?$"] = objectWith(schema["properties"]);
        }
        schema["properties"]["type"] = {{"const", name}, {"description", std::string{part.help()}}};

        JsonOut hasType{{"properties", {{"type", {{"const", name}}}}}};
        if (part.as<Range>() == nullptr) { // Which a distribution with no type is.
            hasType["required"] = JsonOut::array({"type"});
        }
        JsonOut& anyOfKind = definitions[kind];
        anyOfKind["type"] = "object";
        anyOfKind["properties"]["type"]["enum"].push_back(name);
        anyOfKind["allOf"].push_back({{"if", std::move(hasType)}, {"then", std::move(schema)}});
        if (part.kind() != Part::Kind::distribution) {
            anyOfKind["required"] = JsonOut::array({"type"});
        }
    }
    definitions["effectorChanges"] = std::move(changes);
}

template <class T>
JsonOut savedTypeSchema(T blank, const FieldInfo& info = {}) {
    JsonOut schema = SchemaWriter::value([&](Fields& f) { f("value", blank, info); });
    if constexpr (std::same_as<T, Blend>) {
        return anyOf({savedTypeSchema(detail::BlendName{}, info), schema});
    }
    return schema;
}

void defineParameters(JsonOut& definitions) {
    JsonOut standard;
    JsonOut declared = anyOf({numbersSchema(0, {.max = std::numeric_limits<float>::infinity()}), ofType("boolean")});
    std::vector<std::string> names;
    for (const std::string_view name : standardParameterNames()) {
        const Value& value = *detail::standardValue(name);
        const std::string& key = names.emplace_back(name);
        if (value.isNumeric()) {
            standard[key] = numbersSchema(value.numbers().count, parameterInfo(name));
            standard[key]["description"] = parameterInfo(name).help;
        }
        detail::forEachSavedType([&]<class T>(const std::string& /*tag*/, const T& blank) {
            if (value.type() == typeid(T)) {
                standard[key] = savedTypeSchema(blank, parameterInfo(name));
            }
        });
    }
    detail::forEachSavedType([&](const std::string& tag, const auto& blank) {
        declared["anyOf"].push_back(objectWith({{tag, savedTypeSchema(blank)}}));
    });
    definitions["hexColor"] = {{"type", "string"}, {"pattern", "^#([0-9a-fA-F]{2}){3,4}$"}};
    definitions["name"] = {{"type", "string"}, {"examples", names}};
    definitions["parameterName"] = anyOf({{{"type", "string"}, {"pattern", "^[^#+.0-9-]"}, {"examples", names}},
                                          objectWith({{"parameter", reference("name")}})});
    definitions["formula"] = objectWith({{"formula", {{"type", "string"}, {"minLength", 1}}}});
    definitions["formula"]["required"] = {"formula"};
    definitions["parameters"] = objectWith(standard);
    definitions["declared"] = mapOf(std::move(declared));
    for (const std::string& name : names) {
        if (detail::givesWay(name)) {
            standard.erase(name);
        }
    }
    definitions["declared"]["properties"] = std::move(standard);
}

/// `more` are the members that it has besides a system's.
JsonOut systemSchema(const Library& library, const JsonOut& more) {
    JsonOut changes = withDefaults(library, [](Fields& f) { Settings{}.describe(f); })["properties"];
    changes.update({{"parameters", reference("parameters")},
                    {"uniforms", reference("declared")},
                    {"varyings", reference("declared")}});
    changes.update(more);
    return objectWith(std::move(changes));
}

} // namespace

std::string effectFileSchema(const Library& library) {
    JsonOut definitions;
    defineParameters(definitions);
    defineTypes(library, definitions);

    const JsonOut changes{{"effectors", reference("effectorChanges")}, {"children", mapOf(reference("changes"))}};
    JsonOut members = SchemaWriter::object([](Fields& f) { detail::FileUse{}.describe(f); })["properties"];
    members.update({{"$schema", ofType("string")},
                    {"mote",
                     {{"type", "integer"},
                      {"minimum", 1},
                      {"maximum", effectFileVersion},
                      {"description", "The format's version."}}},
                    {"name", ofType("string")},
                    {"effectors", JsonOut::object()},
                    {"children", JsonOut::object()}});
    const JsonOut withFile{{"required", JsonOut::array({"file"})}};
    definitions["changes"] = systemSchema(library, changes);
    definitions["system"] = systemSchema(library, members);
    definitions["system"].update(
        {{"dependencies", {{"yAxis", withFile}, {"texture", withFile}, {"textures", withFile}}},
         {"if", withFile},
         {"then", {{"properties", changes}}},
         {"else",
          {{"properties",
            {{"effectors", listOf(reference("effector"))}, {"children", listOf(reference("system"))}}}}}});

    return detail::formatJson({{"$schema", "http://json-schema.org/draft-07/schema#"},
                               {"title", "Mote effect file"},
                               {"allowComments", true},
                               {"required", JsonOut::array({"mote"})},
                               {"allOf", JsonOut::array({reference("system")})},
                               {"definitions", std::move(definitions)}});
}

} // namespace mote
