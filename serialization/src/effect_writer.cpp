#include "field_writer.hpp"
#include "json_text.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/effect_file.hpp"
#include "packed_effect.hpp"
#include "spelled_values.hpp"

#include <algorithm>

namespace mote {
namespace {

using detail::FieldWriter;
using detail::JsonOut;
using detail::WriteContext;

template <class T>
JsonOut writeAs(WriteContext& context, T value) {
    if constexpr (std::same_as<T, Blend>) {
        if (const auto named = std::ranges::find(detail::namedBlends, value); named != detail::namedBlends.end()) {
            return writeAs(context, static_cast<detail::BlendName>(named - detail::namedBlends.begin()));
        }
    }
    T blank{};
    return FieldWriter::value(context, [&](Fields& f) { f("value", value); }, [&](Fields& f) { f("value", blank); });
}

JsonOut writeValue(WriteContext& context, const Parameter& parameter) {
    const bool isStandard = detail::standardValue(parameter.name) != nullptr;
    if (parameter.value.isNumeric()) {
        const Numbers& numbers = parameter.value.numbers();
        return isStandard && numbers.count == 3 ? writeAs(context, numbers.as<Vec3>()) : writeAs(context, numbers);
    }
    JsonOut json;
    detail::forEachSavedType([&]<class T>(const std::string& tag, const T& /*blank*/) {
        if (const T* value = parameter.value.get<T>()) {
            json = isStandard || std::same_as<T, bool> ? writeAs(context, *value)
                                                       : JsonOut{{tag, writeAs(context, *value)}};
        }
    });
    if (json.is_null()) {
        throw Error{detail::quote(parameter.name) + " cannot be saved: a file cannot hold a " +
                    detail::typeName(parameter.value.type())};
    }
    return json;
}

JsonOut writeOwnParts(WriteContext& context, const ParticleSystem& system) {
    Settings settings = system.settings();
    JsonOut json{{"name", system.name()}};
    json.update(FieldWriter::object(
        context, [&](Fields& f) { settings.describe(f); }, [](Fields& f) { Settings{}.describe(f); }));

    // By name, so that the file does not depend on the order of declaring.
    std::vector<Parameter> parameters(system.parameters().begin(), system.parameters().end());
    std::ranges::sort(parameters, {}, &Parameter::name);
    for (const auto& [section, kind] : detail::parameterSections) {
        for (const Parameter& parameter : parameters) {
            if (parameter.kind == kind) {
                json[std::string{section}][parameter.name] = writeValue(context, parameter);
            }
        }
    }
    for (std::size_t index = 0; index < system.effectorCount(); ++index) {
        JsonOut effector = FieldWriter::part(context, system.effector(index));
        if (!system.isEnabled(index)) {
            effector["enabled"] = false;
        }
        json["effectors"].push_back(std::move(effector));
    }
    return json;
}

JsonOut writeSystem(WriteContext& context, const ParticleSystem& system) {
    JsonOut json;
    try {
        json = writeOwnParts(context, system);
    } catch (const Error& error) {
        throw Error{Diagnostic{error.what(), system.path()}};
    }
    for (std::size_t index = 0; index < system.childCount(); ++index) {
        json["children"].push_back(writeSystem(context, system.childAt(index)));
    }
    return json;
}

std::string writeText(WriteContext& context, const ParticleSystem& system) {
    static_cast<void>(Effect{system}); // Only what binds by itself will load again.
    JsonOut json{{"mote", effectFileVersion}};
    json.update(writeSystem(context, system));
    std::string text = detail::formatJson(json);
    if (text.size() > limits::fileSize) {
        throw Error{"the file would have " + std::to_string(text.size()) + " bytes; the limit is " +
                    std::to_string(limits::fileSize)};
    }
    return text;
}

} // namespace

detail::PackedEffect detail::pack(const ParticleSystem& system, const Library& library) {
    WriteContext context{library, {}};
    std::string text = writeText(context, system);
    return {std::move(text), std::move(context.images)};
}

std::string effectFileText(const ParticleSystem& system, const Library& library) {
    detail::PackedEffect packed = detail::pack(system, library);
    if (!packed.images.empty()) {
        throw Error{Diagnostic{"has an embedded image, which text cannot hold; use saveEffect", system.path()}};
    }
    return std::move(packed.text);
}

void saveEffect(const ParticleSystem& system, const std::filesystem::path& path, const Library& library) {
    WriteContext context{library, path};
    const std::string text = writeText(context, system);
    if (!context.images.empty() && !library.encodePng) {
        throw Error{Diagnostic{"has an embedded image, and the library has no encodePng", system.path()}};
    }
    for (std::size_t index = 0; index < context.images.size(); ++index) {
        detail::writeWholeFile(path.parent_path() / context.imageName(index),
                               library.encodePng(*context.images[index]));
    }
    detail::writeWholeFile(path, text);
}

} // namespace mote
