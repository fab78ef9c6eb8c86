#include "field_reader.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/packed_effect.hpp"
#include "mote/detail/spelled_values.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"
#include "json/json_text.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

std::optional<Numbers> readNumbers(const JsonIn& json) {
    if (json.is_number()) {
        return json.get<float>();
    }
    if (json.is_string()) {
        return readSpelledNumbers(json.get_ref<const std::string&>());
    }
    if (!json.is_array() || json.size() < 2 || json.size() > 4) {
        return std::nullopt;
    }
    Numbers numbers;
    numbers.count = json.size();
    for (std::size_t c = 0; c < numbers.count; ++c) {
        const auto component = json[c].is_array() ? std::nullopt : readNumbers(json[c]);
        if (!component || component->count != 1) {
            return std::nullopt;
        }
        numbers.values[c] = (*component)[0];
    }
    return numbers;
}

/// [255, 128, 0, 255], or with an alpha of up to 1 as in CSS. Bright colours that are meant have a decimal point.
bool isColorInBytes(const JsonIn& json) {
    const auto isByte = [](const JsonIn& number) { return number.is_number_unsigned() && number <= 255; };
    return json.is_array() && json.size() == 4 && std::all_of(json.begin(), json.end() - 1, isByte) &&
           (isByte(json[3]) || (json[3].is_number() && json[3] <= 1)) &&
           *std::max_element(json.begin(), json.end()) >= 32;
}

/// A draft's whole paths become a folder and a name, so that saving makes them relative again.
template <class TextureOrShader>
void giveFolder(const ReadContext& context, TextureOrShader& file) {
    file.folder = context.folder;
    if (const std::filesystem::path path = toPath(file.name); context.isDraft && path.is_absolute()) {
        file.folder = folderOf(path);
        file.name = toUtf8(path.filename());
    }
}

/// For messages.
std::string shown(const JsonIn& json) {
    if (json.is_structured()) {
        return json.is_array() ? "a list of " + std::to_string(json.size()) : "an object";
    }
    return json.is_string() ? quote(json.get_ref<const std::string&>()) : json.dump();
}

} // namespace

void ReadContext::report(std::string message, std::string pointer) {
    problems.push_back({std::move(message), path, std::move(pointer)});
    if (problems.size() == mostProblems) {
        throw Error{problems};
    }
}

FieldReader::FieldReader(ReadContext& context, const JsonIn& object, std::string pointer)
    : m_context(context), m_json(object), m_pointer(std::move(pointer)) {}

void FieldReader::readOne(ReadContext& context, const JsonIn& value, std::string pointer, Visit field) {
    FieldReader reader{context, value, std::move(pointer)};
    reader.m_isSingle = true;
    field(reader);
}

std::string FieldReader::pointerOf(std::string_view name) const {
    return m_isSingle ? m_pointer : m_pointer + '/' + std::string{name};
}

void FieldReader::report(std::string_view name, const std::string& message) {
    m_context.report(std::string{name} + ' ' + message, pointerOf(name));
}

const JsonIn* FieldReader::take(std::string_view name, const FieldInfo& info) {
    if (m_isSingle) {
        return &m_json;
    }
    const auto& members = m_json.get_ref<const JsonIn::object_t&>();
    auto found = members.find(name);
    if (found == members.end()) {
        found =
            std::ranges::find_if(members, [&](const auto& member) { return equalsIgnoringCase(member.first, name); });
    }
    if (found != members.end()) {
        return m_taken.emplace_back(&found->second);
    }
    offer(name);
    if (info.required && !m_isChange) {
        m_missing.emplace_back(name);
    }
    return nullptr;
}

const JsonIn* FieldReader::take(std::string_view name, bool (JsonIn::*matches)() const noexcept, std::string_view kind,
                                const FieldInfo& info) {
    const JsonIn* json = take(name, info);
    if (json != nullptr && !(json->*matches)()) {
        report(name, "must be " + std::string{kind} + ", not " + shown(*json));
        return nullptr;
    }
    return json;
}

void FieldReader::finish() {
    const std::vector<std::string_view> known(m_known.begin(), m_known.end());
    for (const auto& [key, value] : m_json.get_ref<const JsonIn::object_t&>()) {
        if (std::ranges::find(m_taken, &value) != m_taken.end()) {
            continue;
        }
        const bool isTwin =
            std::ranges::count_if(m_json.get_ref<const JsonIn::object_t&>(), [&, name = key](const auto& member) {
                return equalsIgnoringCase(member.first, name);
            }) > 1;
        m_context.report(isTwin ? "the key " + quote(key) + " is given twice, in different letter case"
                                : "no field " + quote(key) + suggest(key, known),
                         pointerTo(m_pointer, key));
        std::erase(m_missing, nearest(key, known));
    }
    for (const std::string& name : m_missing) {
        report(name, "must be given");
    }
}

bool FieldReader::readType(Part& part, std::string_view otherwise) {
    const JsonIn* named = take("type");
    if (named != nullptr ? !named->is_string() : otherwise.empty()) {
        report("type", "must be given, as a string");
        return false;
    }
    const std::string_view name = named != nullptr ? named->get_ref<const std::string&>() : otherwise;
    const Part* type = m_context.library.findType(part.kind(), name);
    if (type == nullptr) {
        std::vector<std::string_view> known;
        for (const Part& each : m_context.library.types()) {
            if (each.kind() != part.kind()) {
                continue;
            }
            known.push_back(each.name());
            type = equalsIgnoringCase(each.name(), name) ? &each : type;
        }
        if (type == nullptr) {
            constexpr std::array kinds{"effector ", "shape ", "distribution "};
            m_context.report("no " + (kinds[static_cast<std::size_t>(part.kind())] + quote(name)) +
                                 suggest(name, known),
                             pointerOf("type"));
            return false;
        }
    }
    part = *type;
    return true;
}

void FieldReader::onNumbers(std::string_view name, Numbers& value, bool resizable, const FieldInfo& info) {
    const JsonIn* json = take(name, info);
    if (json == nullptr) {
        return;
    }
    const auto numbers = readNumbers(*json);
    if (!numbers || (!resizable && !widensTo(numbers->count, value.count))) {
        constexpr std::array forms{"a number, [x, y], [x, y, z] or a colour", "a number", "[x, y]",
                                   "[x, y] or [x, y, z]", R"("#rrggbb", "#rrggbbaa" or [r, g, b, a])"};
        report(name, std::string{"must be "} + forms[resizable ? 0 : value.count] + ", not " + shown(*json));
        return;
    }
    value.values = numbers->values;
    // Snapshots hold exactly what was running.
    for (std::size_t c = 0; c < 4 && m_context.source != nullptr && isColorInBytes(*json); ++c) {
        value.values[c] /= c < 3 || value[c] > 1 ? 255.f : 1.f;
    }
    value.count = resizable ? numbers->count : value.count;
}

void FieldReader::onInteger(std::string_view name, std::int64_t& value, const FieldInfo& info) {
    const JsonIn* json = take(name, info);
    if (json == nullptr) {
        return;
    }
    const auto numbers = readNumbers(*json);
    const double number = json->is_number() ? json->get<double>() : numbers.value_or(Numbers{})[0];
    if (!numbers || numbers->count != 1 || number != std::floor(number)) {
        report(name, "must be a whole number, not " + shown(*json));
    } else if (number < info.min || number > info.max) { // Checked here, since the member may be too narrow for it.
        report(name, "must be from " + std::to_string(std::llround(info.min)) + " to " +
                         std::to_string(std::llround(info.max)) + ", not " + shown(*json));
    } else {
        value = static_cast<std::int64_t>(number);
    }
}

void FieldReader::onFlag(std::string_view name, bool& value, const FieldInfo& info) {
    if (const JsonIn* json = take(name, &JsonIn::is_boolean, "true or false", info)) {
        value = json->get<bool>();
    }
}

void FieldReader::onText(std::string_view name, std::string& value, const FieldInfo& info) {
    if (const JsonIn* json = take(name, &JsonIn::is_string, "a string", info)) {
        value = json->get<std::string>();
    }
}

void FieldReader::onChoice(std::string_view name, std::size_t& index, std::span<const std::string_view> choices,
                           const FieldInfo& info) {
    const JsonIn* json = take(name, &JsonIn::is_string, "a string", info);
    if (json == nullptr) {
        return;
    }
    const auto& given = json->get_ref<const std::string&>();
    const auto found =
        std::ranges::find_if(choices, [&](std::string_view choice) { return equalsIgnoringCase(choice, given); });
    if (found != choices.end()) {
        index = static_cast<std::size_t>(found - choices.begin());
        return;
    }
    std::string hint = suggest(given, choices);
    for (std::size_t k = 0, listed = hint.empty() ? choices.size() : 0; k < listed; ++k) {
        hint += (k == 0 ? "; it can be " : ", ") + std::string{choices[k]};
    }
    report(name, "cannot be " + quote(given) + hint);
}

void FieldReader::onGroup(std::string_view name, Visit members, const FieldInfo& info) {
    if (const JsonIn* json = take(name, &JsonIn::is_object, "an object", info)) {
        FieldReader inner{m_context, *json, pointerOf(name)};
        members(inner);
        inner.finish();
    }
}

void FieldReader::onSequence(std::string_view name, const Sequence& sequence, const FieldInfo& info) {
    const JsonIn* json = sequence.isOptional ? take(name, info) : take(name, &JsonIn::is_array, "a list", info);
    if (json == nullptr) {
        return;
    }
    const std::size_t size = sequence.isOptional && !json->is_null() ? 1 : json->size();
    sequence.resize(size);
    for (std::size_t index = 0; index < size; ++index) {
        readOne(m_context, sequence.isOptional ? *json : (*json)[index],
                pointerOf(name) + (sequence.isOptional ? "" : '/' + std::to_string(index)),
                [&](Fields& fields) { sequence.element(fields, name, index); });
    }
}

void FieldReader::onTexture(std::string_view name, Texture& texture, const FieldInfo& info) {
    const JsonIn* json = take(name, info);
    if (json == nullptr) {
        return;
    }
    if (json->is_string()) {
        texture.name = json->get<std::string>();
    } else {
        Fields::onTexture(name, texture, info);
    }
    for (std::size_t index = 0; index < m_context.packedImages.size(); ++index) {
        if (texture.name == packedImageName(index)) {
            texture.image = m_context.packedImages[index];
            return;
        }
    }
    giveFolder(m_context, texture);
    const bool isEmbedded = m_context.isDraft && m_context.draftImages == toPath(texture.folder);
    try {
        texture.image = nullptr;
        if ((info.needsPixels || isEmbedded) && !texture.empty()) {
            texture.image = m_context.source != nullptr && !texture.isBuiltIn()
                                ? m_context.source->loadImage(toPath(texture.path()))
                                : m_context.library.loadImage(texture);
        }
        if (isEmbedded) {
            texture = {.size = texture.size, .image = texture.image};
        }
    } catch (const Error& error) {
        if (!m_context.isDraft) {
            report(name, std::string{"cannot be loaded: "} + error.what());
        }
    }
}

void FieldReader::onShader(std::string_view name, Shader& shader, const FieldInfo& info) {
    const JsonIn* json = take(name, info);
    if (json == nullptr) {
        return;
    }
    if (json->is_string()) {
        shader = {json->get<std::string>()};
    } else {
        Fields::onShader(name, shader, info);
    }
    giveFolder(m_context, shader);
    try {
        // Reading it here has the reloader watch it.
        if (m_context.source != nullptr && shader.source.empty() && !shader.empty()) {
            shader.loaded = m_context.source->readFile(toPath(shader.path()));
        }
    } catch (const Error& error) {
        m_context.source->warnings.push_back({"the shader " + quote(shader.name) + " cannot be loaded: " + error.what(),
                                              m_context.path, pointerOf(name)});
    }
}

void FieldReader::onPart(std::string_view name, Part& part, const FieldInfo& info) {
    if (const JsonIn* json = take(name, &JsonIn::is_object, "an object", info)) {
        FieldReader inner{m_context, *json, pointerOf(name)};
        if (inner.readType(part, part.kind() == Part::Kind::distribution ? Range::name : "")) {
            part.describe(inner);
            inner.finish();
        }
    }
}

void FieldReader::onSurface(std::string_view name, SurfaceTag& surface, const FieldInfo& info) {
    std::string text{surface.name()};
    onText(name, text, info);
    if (text.size() <= SurfaceTag::longest) {
        surface = text;
    } else {
        report(name, "must have at most " + std::to_string(SurfaceTag::longest) + " bytes");
    }
}

void FieldReader::onInput(std::string_view name, AnyInput& input, const FieldInfo& info) {
    const JsonIn* json = take(name, info);
    if (json == nullptr) {
        return;
    }
    input.parameter.clear();
    input.formula.clear();
    input.distribution = {};
    if (json->is_object() && json->contains("parameter") && json->size() == 1) {
        onGroup(name, [&](Fields& fields) { fields("parameter", input.parameter); }, info);
    } else if (json->is_object() && json->contains("formula") && !json->contains("type")) {
        onGroup(name, [&](Fields& fields) { fields("formula", input.formula); }, info);
        if (input.formula.empty()) {
            report(name, "must have a formula that is not empty");
        }
    } else if (json->is_object()) {
        onPart(name, input.distribution, info);
    } else if (json->is_string() && namesParameter(json->get_ref<const std::string&>())) {
        onText(name, input.parameter, info);
    } else if (json->is_array() && json->size() == 2 && input.components == 1) {
        report(name, R"(must be a number; write a range as {"min": ..., "max": ...})");
    } else {
        input.constant.count = std::max<std::size_t>(input.components, 1);
        onNumbers(name, input.constant, input.components == 0, info);
    }
}

} // namespace mote::detail
