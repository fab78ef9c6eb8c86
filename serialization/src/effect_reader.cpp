#include "file_use.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/names.hpp"
#include "mote/detail/origin.hpp"
#include "mote/detail/packed_effect.hpp"
#include "mote/detail/spelled_values.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/effect_file.hpp"
#include "mote/effectors.hpp"
#include "system_json.hpp"
#include "json/json_text.hpp"

#include <algorithm>
#include <set>

namespace mote {
namespace {

using detail::FieldReader;
using detail::JsonIn;
using detail::ReadContext;

/// Runs a check, and reports what it refuses at `pointer`. A draft may be wrong.
template <class Action>
void attempt(ReadContext& context, const std::string& pointer, const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        for (const Diagnostic& problem : context.isDraft ? Diagnostics{} : error.diagnostics()) {
            context.report(problem.message, pointer + problem.pointer);
        }
    }
}

template <class T>
Value readAs(ReadContext& context, const JsonIn& json, const std::string& pointer, std::string_view name, T value) {
    if constexpr (std::same_as<T, Blend>) {
        if (json.is_string()) {
            return Value::of(detail::namedBlends[static_cast<std::size_t>(
                *readAs(context, json, pointer, name, detail::BlendName{}).template as<detail::BlendName>())]);
        }
    }
    FieldReader::readOne(context, json, pointer, [&](Fields& fields) { fields(name, value); });
    if constexpr (std::same_as<T, Numbers>) {
        return value;
    } else {
        return Value::of(std::move(value));
    }
}

/// A standard parameter has its own type. Another's is its form: numbers, true or false, or `{"tag": value}`.
Value readValue(ReadContext& context, const JsonIn& json, const std::string& pointer, const std::string& name,
                Parameter::Kind kind) {
    const Value* standard = detail::isGamesOwn(name, kind) ? nullptr : detail::standardValue(name);
    std::optional<Value> value;
    detail::forEachSavedType([&]<class T>(const std::string& tag, const T& blank) {
        if (standard != nullptr ? standard->type() == typeid(T) : std::same_as<T, bool> && json.is_boolean()) {
            value = readAs(context, json, pointer, name, blank);
        } else if (standard == nullptr && json.is_object() && json.size() == 1 && json.contains(tag)) {
            value = readAs(context, json[tag], pointer + '/' + tag, name, blank);
        }
    });
    return value ? *value : readAs(context, json, pointer, name, Numbers{});
}

/// Returns the names that it has read.
std::set<std::string_view> readParameters(ReadContext& context, FieldReader& fields, Definition& system) {
    std::set<std::string_view> names;
    for (const auto& [section, kind] : detail::parameterSections) {
        const JsonIn* declared = fields.take(section, &JsonIn::is_object, "an object");
        if (declared == nullptr) {
            continue;
        }
        for (const auto& [name, json] : declared->get_ref<const JsonIn::object_t&>()) {
            const std::string pointer = detail::pointerTo(fields.pointerOf(section), name);
            const std::size_t problemsBefore = context.problems.size();
            if (names.size() > limits::parameters) {
                return names; // Making the effect refuses it.
            }
            if (!names.insert(name).second) {
                context.report(detail::quote(name) + " is declared twice", pointer);
            }
            const bool isMisspelt = kind == Parameter::Kind::standard && detail::standardValue(name) == nullptr;
            Parameter parameter{name, isMisspelt ? Value{} : readValue(context, json, pointer, name, kind), kind};
            if (context.problems.size() == problemsBefore) {
                attempt(context, pointer, [&] { parameter = detail::checkParameter(parameter); });
                system.declare(std::move(parameter));
            }
        }
    }
    return names;
}

/// Visits each object of a list, with a reader for it.
template <class Visit>
void forEachObject(ReadContext& context, FieldReader& fields, std::string_view list, const Visit& visit) {
    const JsonIn* items = fields.take(list, &JsonIn::is_array, "a list");
    for (std::size_t index = 0; items != nullptr && index < items->size(); ++index) {
        const std::string pointer = fields.pointerOf(list) + '/' + std::to_string(index);
        if ((*items)[index].is_object()) {
            const std::string path = context.path;
            FieldReader item{context, (*items)[index], pointer};
            visit(item, pointer, index);
            context.path = path;
        } else {
            context.report("each of the " + std::string{list} + " must be an object", pointer);
        }
    }
}

void readSettings(ReadContext& context, FieldReader& fields, const std::string& pointer, Settings& settings) {
    const std::size_t problemsBefore = context.problems.size();
    settings.describe(fields);
    if (context.problems.size() == problemsBefore) {
        attempt(context, pointer, [&] { detail::checkSettings(settings); });
    }
}

void readEffector(ReadContext& context, FieldReader& fields, Definition::Entry& entry) {
    context.path += ": " + std::string{entry.effector.name()};
    fields("enabled", entry.enabled);
    entry.effector.describe(fields);
    fields.finish();
}

/// Visits those members of an object of changes that have one of the names, with a reader for each.
template <class Visit>
void forEachChange(ReadContext& context, FieldReader& fields, std::string_view group,
                   std::span<const std::string> names, const Visit& visit) {
    const JsonIn* changes =
        fields.take(group, &JsonIn::is_object, R"(an object of changes, in a system from a "file")");
    if (changes == nullptr) {
        return;
    }
    FieldReader byName{context, *changes, fields.pointerOf(group)};
    for (std::size_t index = 0; index < names.size(); ++index) {
        // Names match exactly, since two children's may differ only in letter case.
        if (!changes->contains(names[index])) {
            byName.offer(names[index]);
        } else if (const JsonIn* change = byName.take(names[index], &JsonIn::is_object, "an object")) {
            const std::string path = context.path;
            FieldReader item{context, *change, byName.pointerOf(names[index])};
            item.waiveRequired();
            visit(item, byName.pointerOf(names[index]), index);
            context.path = path;
        }
    }
    byName.finish();
}

template <class Setter>
bool sets(const Effector& effector, std::string_view parameter) {
    const Setter* setter = effector.as<Setter>();
    return setter != nullptr && setter->mode == Combine::set && setter->parameter.parameter == parameter;
}

/// Warns of each of the `changed` parameters that an effector then replaces.
void warnOfIdleChanges(const ReadContext& context, const std::string& pointer, const Definition& system,
                       const std::set<std::string_view>& changed) {
    const std::vector<std::string> keys = detail::effectorKeys(system);
    for (const std::string_view parameter : changed) {
        for (std::size_t index = 0; system.children.empty() && index < keys.size(); ++index) {
            const Effector& effector = system.effectors[index].effector;
            if (system.effectors[index].enabled &&
                (sets<StartValue>(effector, parameter) || sets<StartCurve>(effector, parameter) ||
                 sets<Animate>(effector, parameter))) {
                context.source->warnings.push_back({detail::quote(parameter) + " does nothing, because the effector " +
                                                        detail::quote(keys[index]) + " sets it; change that instead",
                                                    context.path,
                                                    detail::pointerTo(pointer + "/parameters", parameter)});
            }
        }
    }
}

void readChanges(ReadContext& context, FieldReader& fields, const std::string& pointer, Definition& system) {
    readSettings(context, fields, pointer, system.settings);
    const std::set<std::string_view> changed = readParameters(context, fields, system);
    forEachChange(context, fields, "effectors", detail::effectorKeys(system),
                  [&](FieldReader& item, const std::string&, std::size_t index) {
                      readEffector(context, item, system.effectors[index]);
                  });
    if (context.source != nullptr) {
        warnOfIdleChanges(context, pointer, system, changed);
    }
    std::vector<std::string> names;
    std::ranges::transform(system.children, std::back_inserter(names), &Definition::name);
    forEachChange(context, fields, "children", names, [&](FieldReader& item, const std::string& at, std::size_t index) {
        context.path += '/' + names[index];
        readChanges(context, item, at, system.children[index]);
    });
    fields.finish();
}

/// Throws at once if the file does not load, since what follows could not be checked.
Definition loadUsedFile(ReadContext& context, FieldReader& fields) {
    detail::FileUse use;
    use.describe(fields);
    for (std::string* path : {&use.options.texture, &use.options.textures}) {
        *path = path->empty() ? "" : detail::toUtf8(detail::pathFrom(context.folder, *path));
    }
    try {
        const std::filesystem::path file = detail::pathFrom(context.folder, use.file);
        Diagnostics ignored;
        const Effect base = context.source != nullptr ? context.source->loadEffect(file, use.options)
                                                      : context.library.load(file, use.options, &ignored);
        Definition system = base.definition();
        system.base = base;
        return system;
    } catch (const Error& error) {
        // A cause that names no file is this use itself.
        const Diagnostic& cause = error.diagnostics().front();
        context.report(cause.file.empty() ? cause.message : "uses " + detail::quote(use.file) + ", which does not load",
                       fields.pointerOf("file"));
        std::ranges::copy_if(error.diagnostics(), std::back_inserter(context.problems),
                             [](const Diagnostic& d) { return !d.file.empty(); });
        throw Error{context.problems};
    }
}

Definition readSystem(ReadContext& context, FieldReader& fields, const std::string& pointer, std::string name) {
    const bool usesFile = (context.source != nullptr || context.isDraft) && fields.take("file") != nullptr;
    Definition system = usesFile ? loadUsedFile(context, fields) : Definition{};
    // A few bytes can use a large file many times over, so this is refused before more is copied.
    forEachSystem(system, [&](const Definition&) { ++context.systems; });
    if (context.systems > limits::systems) {
        throw Error{
            Diagnostic{"the effect has more than " + std::to_string(limits::systems) + " systems", {}, pointer}};
    }
    if (!usesFile || pointer.empty()) {
        system.name = std::move(name);
    } else if (context.version > 1) {
        system.settings.inherit = system.settings.inherit.value_or(false);
    }
    fields("name", system.name);
    context.path += (context.path.empty() ? "" : "/") + system.name;
    attempt(context, pointer + "/name", [&] { detail::checkName(system.name); });
    if (usesFile) {
        readChanges(context, fields, pointer, system);
        return system;
    }

    readSettings(context, fields, pointer, system.settings);
    readParameters(context, fields, system);
    forEachObject(context, fields, "effectors", [&](FieldReader& item, const std::string&, std::size_t) {
        if (Effector effector; system.effectors.size() <= limits::effectors && item.readType(effector)) {
            readEffector(context, item, system.effectors.emplace_back(std::move(effector)));
        }
    });
    forEachObject(context, fields, "children", [&](FieldReader& item, const std::string& at, std::size_t index) {
        system.children.push_back(readSystem(context, item, at, "child" + std::to_string(index + 1)));
    });
    fields.finish();
    return system;
}

bool needsTextureSize(const Definition& system) {
    const auto needsIt = [](const Parameter& parameter) {
        const auto* sheet = parameter.value.as<Sheet>();
        return sheet != nullptr && sheet->keepAspect && sheet->regions.empty();
    };
    return std::ranges::any_of(system.parameters, needsIt) || std::ranges::any_of(system.children, needsTextureSize);
}

/// So that `bounds()` and `sprite()` know the shape that a renderer will find.
void measureTexture(const ReadContext& context, Definition& system) {
    const auto found = std::ranges::find(system.parameters, param::texture.name, &Parameter::name);
    if (found != system.parameters.end()) {
        Texture texture = *found->value.as<Texture>();
        try {
            if (texture.namesFile() && texture.knownSize() == Vec2{}) {
                const auto image = context.source != nullptr ? context.source->loadImage(detail::toPath(texture.path()))
                                                             : context.library.loadImage(texture);
                texture.fileSize = Texture{.image = image}.knownSize();
                system.set(param::texture, std::move(texture));
            }
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): the game's resolver may know it, or else the renderer
                                 // warns.
        }
    }
}

Effect readEffect(ReadContext context, const JsonIn& json, const std::string& name) {
    Effect effect{detail::readRoot(context, json, name)};
    if (context.source != nullptr) {
        std::ranges::move(effect.warnings(), std::back_inserter(context.source->warnings));
    }
    return effect;
}

} // namespace

Definition detail::readRoot(ReadContext& context, const JsonIn& json, const std::string& name) {
    FieldReader fields{context, json, ""};
    if (!json.is_object() || fields.take("mote") == nullptr) {
        throw Error{R"(is JSON, but not a Mote effect file, which is an object with "mote": 2)"};
    }
    fields.take("$schema");
    std::int64_t& version = context.version;
    fields("mote", version, {.min = 1});
    if (version > effectFileVersion) {
        throw Error{Diagnostic{"has version " + std::to_string(version) + ", and this Mote reads up to " +
                                   std::to_string(effectFileVersion),
                               {},
                               "/mote"}};
    }
    Definition system = readSystem(context, fields, "", name);
    if (!context.problems.empty()) {
        throw Error{std::move(context.problems)};
    }
    if (needsTextureSize(system)) {
        forEachSystem(system, [&](Definition& each) { measureTexture(context, each); });
    }
    return system;
}

Effect detail::unpack(const PackedEffect& packed, const Library& library) {
    // With no folder, the names of textures stand as they are, which is from the current one.
    return readEffect({.library = library, .folder = "", .packedImages = packed.images}, parseJson(packed.text),
                      "effect");
}

Value detail::unpackValue(const PackedEffect& packed, const Library& library) {
    const JsonIn json = parseJson(packed.text);
    if (!json.is_object() || json.size() != 1) {
        throw Error{"the snapshot is not valid: a value in it is not that of one parameter"};
    }
    ReadContext context{.library = library, .folder = "", .packedImages = packed.images};
    const std::string& name = json.begin().key();
    Value value = readValue(context, json.front(), pointerTo("", name), name, Parameter::Kind::uniform);
    if (!context.problems.empty()) {
        throw Error{std::move(context.problems)};
    }
    return value;
}

Effect readEffectFile(const SourceFile& source) {
    const JsonIn json = detail::parseJson(source.bytes);
    return detail::withLines(source, [&] {
        return readEffect({source.library, detail::folderOf(source.path), &source}, json,
                          detail::nameFrom(detail::toUtf8(source.path.stem())));
    });
}

} // namespace mote
