#include "field_writer.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/packed_effect.hpp"
#include "mote/detail/spelled_values.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"

#include <boost/crc.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace mote::detail {
namespace {

JsonOut number(float value) {
    if (std::isinf(value)) {
        return value > 0 ? "infinity" : "-infinity";
    }
    const bool isWhole = value == std::floor(value) && std::abs(value) < 0x1p31f;
    return isWhole ? JsonOut(static_cast<std::int64_t>(value)) : JsonOut(value);
}

} // namespace

std::filesystem::path WriteContext::imageName(std::size_t index) const {
    if (file.empty()) {
        return toPath(packedImageName(index));
    }
    const Image& image = *images[index];
    boost::crc_32_type crc{image.width};
    crc.process_bytes(image.pixels.data(), image.pixels.size());
    std::array<char, 8> digits{};
    return file.stem() +=
           '-' +
           std::string{digits.data(),
                       std::to_chars(digits.data(), digits.data() + digits.size(), crc.checksum(), 16).ptr} +
           ".png";
}

std::string WriteContext::relative(const std::filesystem::path& path) const {
    std::error_code error;
    const std::filesystem::path written = isDraft ? std::filesystem::absolute(path, error).lexically_normal()
                                                  : std::filesystem::proximate(path, toPath(folderOf(file)), error);
    return toUtf8(error ? path : written);
}

JsonOut FieldWriter::write(WriteContext& context, Visit members, const JsonOut* defaults) {
    FieldWriter writer{context, defaults};
    members(writer);
    return std::move(writer.m_json);
}

JsonOut FieldWriter::object(WriteContext& context, Visit members, Visit defaults) {
    const JsonOut usual = whole(context, defaults);
    return write(context, members, &usual);
}

JsonOut FieldWriter::changes(WriteContext& context, Visit members, Visit before) {
    WriteContext unsaved{context.library, context.file};
    const JsonOut former = whole(unsaved, before);
    const JsonOut present = whole(unsaved, members);
    const JsonOut saved = former == present ? JsonOut::object() : whole(context, members);
    JsonOut changed = JsonOut::object();
    for (const auto& [name, json] : saved.items()) {
        if (!former.contains(name) || former[name] != present[name]) {
            changed[name] = json;
        }
    }
    return changed;
}

JsonOut FieldWriter::value(WriteContext& context, Visit field, Visit defaults) {
    const JsonOut usual = whole(context, defaults);
    FieldWriter writer{context, &usual};
    writer.m_isSingle = true;
    field(writer);
    return std::move(writer.m_json.front());
}

JsonOut FieldWriter::part(WriteContext& context, Part part) {
    if (part.name() == "Lambda") {
        throw Error{"a lambda cannot be saved; make it a struct with describe(), and add that to the library"};
    }
    std::string name{part.name()};
    const Part* registered = context.library.findType(part.kind(), name);
    if (registered == nullptr) {
        throw Error{quote(part.name()) + " cannot be saved, because it has not been added to the library"};
    }
    if (registered->type() != part.type()) { // It may be a built-in type that has given way.
        name.insert(0, Library::builtInPrefix);
        registered = context.library.findType(part.kind(), name);
    }
    if (registered == nullptr || registered->type() != part.type()) {
        throw Error{
            quote(typeName(part.type())) + " cannot be saved, because it would come back as the library's " +
            quote(part.name()) +
            R"(; give it a name of its own, as in static constexpr auto name = "...", and add it to the library)"};
    }
    Part defaults = *registered;
    const JsonOut members =
        object(context, [&](Fields& f) { part.describe(f); }, [&](Fields& f) { defaults.describe(f); });
    if (members.contains("type") || (part.kind() == Part::Kind::effector && members.contains("enabled"))) {
        throw Error{quote(part.name()) + R"( cannot be saved: a file keeps the keys "type" and "enabled" for itself)"};
    }
    JsonOut json = part.as<Range>() != nullptr ? JsonOut::object() : JsonOut{{"type", name}};
    json.update(members);
    return json;
}

const JsonOut* FieldWriter::defaultOf(std::string_view name) const {
    const std::string key{name};
    return m_defaults != nullptr && !m_context.spellsDefaults && m_defaults->contains(key) ? &m_defaults->at(key)
                                                                                           : nullptr;
}

void FieldWriter::put(std::string_view name, JsonOut value, const FieldInfo& info) {
    if (const JsonOut* usual = defaultOf(name); m_isSingle || info.required || usual == nullptr || *usual != value) {
        m_json[std::string{name}] = std::move(value);
    }
}

void FieldWriter::onNumbers(std::string_view name, Numbers& value, bool resizable, const FieldInfo& info) {
    if (const auto hex = value.count == 4 ? hexColor(value.as<Color>()) : std::nullopt) {
        put(name, *hex, info);
        return;
    }
    const std::size_t count = value.count == 3 && value[2] == 0 && !resizable ? 2 : value.count;
    JsonOut components = JsonOut::array();
    std::ranges::transform(std::span{value.values}.first(count), std::back_inserter(components), number);
    if (count == 4 && std::ranges::max(value.values) >= 32 && std::isfinite(value[0])) {
        components[0] = value[0]; // With a decimal point, so that the colour is not taken to be in bytes.
    }
    put(name, count == 1 ? components[0] : components, info);
}

void FieldWriter::onInteger(std::string_view name, std::int64_t& value, const FieldInfo& info) {
    put(name, value, info);
}

void FieldWriter::onFlag(std::string_view name, bool& value, const FieldInfo& info) {
    put(name, value, info);
}

void FieldWriter::onText(std::string_view name, std::string& value, const FieldInfo& info) {
    put(name, value, info);
}

void FieldWriter::onChoice(std::string_view name, std::size_t& index, std::span<const std::string_view> choices,
                           const FieldInfo& info) {
    put(name, std::string{choices[index]}, info);
}

void FieldWriter::onGroup(std::string_view name, Visit members, const FieldInfo& info) {
    JsonOut all = whole(m_context, members);
    const JsonOut* usual = defaultOf(name);
    if (usual == nullptr || m_isSingle || info.required || *usual != all) {
        m_json[std::string{name}] = usual != nullptr ? write(m_context, members, usual) : std::move(all);
    }
}

void FieldWriter::onSequence(std::string_view name, const Sequence& sequence, const FieldInfo& info) {
    JsonOut elements = JsonOut::array();
    for (std::size_t index = 0; index < sequence.size; ++index) {
        elements.push_back(value(
            m_context, [&](Fields& f) { sequence.element(f, name, index); },
            [&](Fields& f) { sequence.defaultElement(f, name); }));
    }
    if (sequence.isOptional) {
        elements = elements.empty() ? JsonOut{} : JsonOut(elements[0]);
    }
    put(name, std::move(elements), info);
}

void FieldWriter::onTexture(std::string_view name, Texture& texture, const FieldInfo& info) {
    if (texture.native && texture.name.empty() && !texture.image) {
        throw Error{"a texture of the game's own cannot be saved without a name; set Texture::name to its file, or to "
                    "a name that the renderer's resolver knows"};
    }
    Texture saved{texture.name, texture.size};
    if (texture.image && (texture.folder.empty() || m_context.file.empty())) {
        auto& images = m_context.images;
        const auto index = static_cast<std::size_t>(std::ranges::find(images, texture.image) - images.begin());
        if (index == images.size()) {
            images.push_back(texture.image);
        }
        const std::filesystem::path image = m_context.imageName(index);
        saved.name = toUtf8(m_context.isDraft ? m_context.file.parent_path() / image : image);
    } else if (!texture.folder.empty() && !texture.name.empty() && !texture.isBuiltIn() &&
               toPath(texture.name).is_relative()) {
        saved.name = m_context.relative(toPath(texture.path()));
    }
    put(name,
        saved.size == Vec2{} ? JsonOut(saved.name)
                             : write(
                                   m_context, [&](Fields& f) { saved.describe(f); }, nullptr),
        info);
}

void FieldWriter::onShader(std::string_view name, Shader& shader, const FieldInfo& info) {
    if (!shader.source.empty()) {
        put(name, JsonOut{{"name", shader.name}, {"source", shader.source}}, info);
        return;
    }
    const bool isBesideFile = !shader.folder.empty() && !shader.empty() && toPath(shader.name).is_relative();
    put(name, isBesideFile ? m_context.relative(toPath(shader.path())) : shader.name, info);
}

void FieldWriter::onPart(std::string_view name, Part& part, const FieldInfo& info) {
    put(name, part ? FieldWriter::part(m_context, part) : JsonOut{}, info);
}

void FieldWriter::onInput(std::string_view name, AnyInput& input, const FieldInfo& info) {
    if (input.isConstant() || input.distribution) {
        Fields::onInput(name, input, info);
    } else if (!input.formula.empty()) {
        put(name, JsonOut{{"formula", input.formula}}, info);
    } else {
        put(name, namesParameter(input.parameter) ? JsonOut(input.parameter) : JsonOut{{"parameter", input.parameter}},
            info);
    }
}

} // namespace mote::detail
