#include "file_use.hpp"
#include "json_patch.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/origin.hpp"
#include "mote/detail/packed_effect.hpp"
#include "mote/detail/spelled_values.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"
#include "mote/effect_file.hpp"
#include "mote/particle_system.hpp"
#include "system_json.hpp"
#include "json/json_text.hpp"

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
    const bool isStandard = !detail::isGamesOwn(parameter.name, parameter.kind);
    if (parameter.value.isNumeric()) {
        const Numbers& numbers = parameter.value.numbers();
        return isStandard && numbers.count == 3 ? writeAs(context, numbers.as<Vec3>()) : writeAs(context, numbers);
    }
    JsonOut json;
    detail::forEachSavedType([&]<class T>(const std::string& tag, const T& /*blank*/) {
        if (const T* value = parameter.value.as<T>()) {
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

/// By name, so that the file does not depend on the order of declaring.
void writeParameters(WriteContext& context, std::vector<Parameter> parameters, JsonOut& json) {
    std::ranges::sort(parameters, {}, &Parameter::name);
    for (const auto& [section, kind] : detail::parameterSections) {
        for (const Parameter& parameter : parameters) {
            if (parameter.kind == kind) {
                json[std::string{section}][parameter.name] = writeValue(context, parameter);
            }
        }
    }
}

/// Whether the system cannot be saved in `file` as a use of its base: that is no file's, or comes to use `file` itself.
bool lacksUsableBase(const Definition& system, const std::filesystem::path& file) {
    if (system.base) {
        const detail::Origin* origin = detail::originOf(*system.base);
        std::error_code error;
        return origin == nullptr || std::filesystem::equivalent(detail::toPath(origin->path), file, error) ||
               lacksUsableBase(system.base->definition(), file);
    }
    return std::ranges::any_of(system.children, [&](const Definition& child) { return lacksUsableBase(child, file); });
}

/// Whether changes can say how the two differ: they add parameters, and neither add nor remove anything else.
bool hasShapeOf(const Definition& system, const Definition& base) {
    const auto isKept = [&](const Parameter& parameter) {
        return std::ranges::count(system.parameters, parameter.name, &Parameter::name) > 0;
    };
    bool same = system.children.size() == base.children.size() && std::ranges::all_of(base.parameters, isKept) &&
                detail::effectorKeys(system) == detail::effectorKeys(base);
    for (std::size_t index = 0; same && index < base.children.size(); ++index) {
        same = system.children[index].name == base.children[index].name &&
               hasShapeOf(system.children[index], base.children[index]);
    }
    return same;
}

JsonOut writeChanges(WriteContext& context, const Definition& system, const Definition& base) {
    JsonOut json = FieldWriter::changes(
        context, [&](Fields& f) { Settings{system.settings}.describe(f); },
        [&](Fields& f) { Settings{base.settings}.describe(f); });

    WriteContext unsaved{context.library, context.file};
    std::vector<Parameter> changed;
    std::ranges::copy_if(system.parameters, std::back_inserter(changed), [&](const Parameter& parameter) {
        const auto former = std::ranges::find(base.parameters, parameter.name, &Parameter::name);
        return former == base.parameters.end() || former->kind != parameter.kind ||
               writeValue(unsaved, *former) != writeValue(unsaved, parameter);
    });
    writeParameters(context, std::move(changed), json);

    const std::vector<std::string> keys = detail::effectorKeys(system);
    for (std::size_t index = 0; index < keys.size(); ++index) {
        JsonOut effector = FieldWriter::changes(
            context, [&](Fields& f) { Effector{system.effectors[index].effector}.describe(f); },
            [&](Fields& f) { Effector{base.effectors[index].effector}.describe(f); });
        if (system.effectors[index].enabled != base.effectors[index].enabled) {
            effector["enabled"] = system.effectors[index].enabled;
        }
        if (!effector.empty()) {
            json["effectors"][keys[index]] = std::move(effector);
        }
    }
    for (std::size_t index = 0; index < system.children.size(); ++index) {
        if (JsonOut child = writeChanges(context, system.children[index], base.children[index]); !child.empty()) {
            json["children"][system.children[index].name] = std::move(child);
        }
    }
    return json;
}

JsonOut writeFileUse(WriteContext& context, const Definition& system, bool isChild) {
    const Effect& base = *system.base;
    detail::FileUse use{detail::originOf(base)->path, detail::originOf(base)->options};
    for (std::string* path : {&use.file, &use.options.texture, &use.options.textures}) {
        *path = path->empty() ? "" : context.relative(detail::toPath(*path));
    }
    JsonOut json{{"name", system.name}};
    json.update(FieldWriter::object(
        context, [&](Fields& f) { use.describe(f); }, [](Fields& f) { detail::FileUse{}.describe(f); }));
    json.update(writeChanges(context, system, base.definition()));
    if (isChild) { // For a child, the default depends on the file's version.
        json["inherit"] = system.settings.inherit.value_or(true);
    }
    return json;
}

JsonOut writeOwnParts(WriteContext& context, const Definition& system) {
    Settings settings = system.settings;
    JsonOut json{{"name", system.name}};
    json.update(FieldWriter::object(
        context, [&](Fields& f) { settings.describe(f); }, [](Fields& f) { Settings{}.describe(f); }));
    writeParameters(context, system.parameters, json);
    for (const Definition::Entry& entry : system.effectors) {
        JsonOut effector = FieldWriter::part(context, entry.effector);
        if (!entry.enabled || context.spellsDefaults) {
            effector["enabled"] = entry.enabled;
        }
        json["effectors"].push_back(std::move(effector));
    }
    return json;
}

JsonOut writeSystem(WriteContext& context, const Definition& system, const std::string& path) {
    JsonOut json;
    try {
        if (system.base && !context.file.empty() && hasShapeOf(system, system.base->definition()) &&
            !lacksUsableBase(system, context.file)) {
            return writeFileUse(context, system, path != system.name);
        }
        json = writeOwnParts(context, system);
    } catch (const Error& error) {
        throw Error{Diagnostic{error.what(), path}};
    }
    for (const Definition& child : system.children) {
        json["children"].push_back(writeSystem(context, child, path + '/' + child.name));
    }
    return json;
}

std::string writeText(WriteContext& context, const Definition& system) {
    const Effect valid{system}; // Only what compiles by itself will load again.
    std::string text = detail::formatJson(writeRoot(context, valid.definition()));
    if (text.size() > limits::fileSize) {
        throw Error{"the file would have " + std::to_string(text.size()) + " bytes; the limit is " +
                    std::to_string(limits::fileSize)};
    }
    return text;
}

/// Rewrites the text of an existing file so that it holds a system.
class Rewriter {
public:
    Rewriter(const Library& library, const std::filesystem::path& file) : m_library(library), m_file(file) {}

    /// Gives nothing if there is no text worth keeping.
    [[nodiscard]] std::optional<std::string> rewrite(const Definition& system) const {
        std::string text;
        JsonOut asWritten;
        try {
            text = detail::readWholeFile(m_file, limits::fileSize);
            asWritten = detail::parseJson(text);
        } catch (const Error&) {
            return std::nullopt;
        }
        if (!asWritten.is_object()) {
            return std::nullopt;
        }
        const JsonOut brief = jsonOf(system, false);
        const JsonOut after = jsonOf(system, true);
        if (const JsonOut before = meaningOf(text); !before.is_null()) {
            if (std::string patched = detail::patchJson(text, {before, after, &brief}); meaningOf(patched) == after) {
                return patched;
            }
        }
        // The text does not load, so its values may be spelled anew. Its comments still stay.
        asWritten.erase("$schema");
        return detail::patchJson(text, {asWritten, brief, &brief});
    }

private:
    [[nodiscard]] JsonOut jsonOf(const Definition& system, bool spellsDefaults) const {
        WriteContext context{.library = m_library, .file = m_file, .spellsDefaults = spellsDefaults};
        return writeRoot(context, system);
    }

    /// Null if the text does not load.
    [[nodiscard]] JsonOut meaningOf(const std::string& text) const {
        try {
            Diagnostics ignored;
            return jsonOf(m_library.loadFromMemory(text, m_file, {}, &ignored).definition(), true);
        } catch (const Error&) {
            return nullptr;
        }
    }

    const Library& m_library;
    const std::filesystem::path& m_file;
};

} // namespace

JsonOut detail::writeRoot(WriteContext& context, const Definition& system) {
    JsonOut json{{"mote", effectFileVersion}};
    json.update(writeSystem(context, system, system.name));
    return json;
}

detail::PackedEffect detail::pack(const Definition& definition, const Library& library) {
    WriteContext context{library, {}};
    std::string text = writeText(context, definition);
    return {std::move(text), std::move(context.images)};
}

detail::PackedEffect detail::packValue(const Parameter& parameter, const Library& library) {
    WriteContext context{library, {}};
    JsonOut json = JsonOut::object();
    json[parameter.name] = writeValue(context, {parameter.name, parameter.value, Parameter::Kind::uniform});
    return {formatJson(json), std::move(context.images)};
}

std::string effectFileText(const Definition& definition, const Library& library) {
    detail::PackedEffect packed = detail::pack(definition, library);
    if (!packed.images.empty()) {
        throw Error{Diagnostic{"has an embedded image, which text cannot hold; use saveEffect", definition.name}};
    }
    return std::move(packed.text);
}

void saveEffect(const Definition& definition, const std::filesystem::path& path, const Library& library) {
    WriteContext context{library, path};
    const std::string text = writeText(context, definition);
    if (!context.images.empty() && !library.encodePng) {
        throw Error{Diagnostic{"has an embedded image, and the library has no encodePng", definition.name}};
    }
    std::vector<std::filesystem::path> added;
    std::error_code ignored;
    if (!std::filesystem::is_directory(detail::toPath(detail::folderOf(path)), ignored)) {
        throw Error{
            Diagnostic{.message = "cannot be written: its folder does not exist", .file = detail::toUtf8(path)}};
    }
    try {
        for (std::size_t index = 0; index < context.images.size(); ++index) {
            const std::filesystem::path image = path.parent_path() / context.imageName(index);
            if (!std::filesystem::is_regular_file(std::filesystem::symlink_status(image, ignored))) {
                std::filesystem::remove(added.emplace_back(image), ignored); // A link could lead out of the folder.
            }
            detail::writeWholeFile(image, library.encodePng(*context.images[index]));
        }
        detail::writeWholeFile(path, Rewriter{library, path}.rewrite(definition).value_or(text));
    } catch (const Error&) {
        for (const std::filesystem::path& image : added) {
            std::filesystem::remove(image, ignored);
        }
        throw;
    }
}

std::string effectFileText(const ParticleSystem& system, const Library& library) {
    return effectFileText(system.definition(), library);
}

void saveEffect(const ParticleSystem& system, const std::filesystem::path& path, const Library& library) {
    saveEffect(system.definition(), path, library);
}

} // namespace mote
