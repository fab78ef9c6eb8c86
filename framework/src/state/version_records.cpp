#include "state/version_records.hpp"

#include "compile/compiled_effect.hpp"
#include "definition/field_survey.hpp"
#include "play/changes.hpp"

#include <functional>

namespace mote::detail {
namespace {

/// The settings that games change on a play. The others are taken to be the file's.
template <class Io, class S>
void ioSettings(Io& io, S& settings, std::uint64_t& capacity) {
    ioPose(io, settings.pose);
    ioColor(io, settings.tint);
    io(settings.timeScale, settings.enabled, capacity);
}

void writeFileSettings(Records& records, RecordNames& names, const Definition& system, const std::string& path) {
    RecordWriter out{records, names.idOf("file " + path)};
    std::uint64_t capacity = system.settings.capacity.value_or(0);
    ioSettings(out, system.settings, capacity);
    for (const Definition& child : system.children) {
        writeFileSettings(records, names, child, path + '/' + child.name);
    }
}

/// Turns a play's definition into the version of its file that it was saved under, as far as `merge` reads that.
/// `present` is the same system in the file as it is now, or null.
void undoChanges(const RecordIndex& records, RecordNames& names, Definition& system, const Definition* present,
                 const std::string& path) {
    const std::string name = "file " + path;
    const auto wasInFile = [&](const Definition& child) {
        return records.contains(names.idOf(name + '/' + child.name));
    };
    if (auto in = records.find(names.idOf(name))) {
        std::uint64_t capacity = 0;
        ioSettings(*in, system.settings, capacity);
        checkPose(system.settings.pose);
        system.settings.capacity = capacity > 0 ? std::optional{static_cast<std::size_t>(capacity)} : std::nullopt;
        std::erase_if(system.children, std::not_fn(wasInFile));
    } else if (present != nullptr && path.empty()) {
        // Release 0.1 wrote no such records, so the play keeps its place whole.
        system.settings.pose = present->settings.pose;
        system.settings.tint = present->settings.tint;
    }
    std::erase_if(system.effectors,
                  [](const Definition::Entry& entry) { return entry.provenance.author == Author::addedByGame; });
    for (Definition& child : system.children) {
        undoChanges(records, names, child, present != nullptr ? present->findChild(child.name) : nullptr,
                    path + '/' + child.name);
    }
    // Those that the game has removed.
    for (const Definition& child : present != nullptr ? std::span{present->children} : std::span<const Definition>{}) {
        if (wasInFile(child) && system.findChild(child.name) == nullptr) {
            system.children.push_back({.name = child.name});
        }
    }
}

RecordNames::Id authorRecord(RecordNames& names, std::size_t system, std::size_t effector) {
    return names.idOf(prefixOf(system) + "author " + std::to_string(effector));
}

/// The effect's definition with the game's effectors marked, or the effect's own if none is the game's.
std::shared_ptr<const Definition> withAuthors(const SavedEffect& effect, Reading& reading) {
    reading.effect.open(effect.loaded.records);
    const auto marked = std::make_shared<Definition>(effect.played.definition());
    bool hasMarks = false;
    std::size_t systemIndex = 0;
    forEachSystem(*marked, [&](Definition& system) {
        for (std::size_t index = 0; index < system.effectors.size(); ++index) {
            if (auto in = reading.effect.find(authorRecord(reading.names.all, systemIndex, index))) {
                (*in)(system.effectors[index].provenance.author);
                hasMarks = true;
            }
        }
        ++systemIndex;
    });
    const std::shared_ptr<const CompiledEffect>& compiled = EffectAccess::compiled(effect.played);
    return hasMarks ? marked : std::shared_ptr<const Definition>{compiled, &compiled->definition};
}

void shareDefinition(System& system, std::shared_ptr<const Definition> definition) {
    for (std::size_t index = 0; index < system.children.size(); ++index) {
        shareDefinition(systemOf(system.children[index]), {definition, &definition->children[index]});
    }
    system.definition = std::move(definition);
}

void readOverrideMarks(System& root, Reading& reading) {
    std::size_t index = 0;
    forEachInTree(root, [&](System& system) {
        SystemNames& names = reading.names.of(system.instance, index++);
        for (Parameter& parameter : system.parameters) {
            const Symbol& symbol = *system.instance.program->symbols.find(parameter.name);
            parameter.provenance.isOverride = reading.play.contains(names.of(SystemNames::Aspect::overridden, symbol));
        }
    });
}

/// The effect of the file that `source` is, or that code has changed to make it; or null.
const Effect* fileEffectOf(const std::optional<Effect>& source) {
    if (!source || originOf(*source) != nullptr) {
        return source ? &*source : nullptr;
    }
    const std::optional<Definition>& derivation = compiledOf(*source).derivation;
    return derivation ? fileEffectOf(derivation->provenance.source) : nullptr;
}

} // namespace

const Origin* fileOriginOf(const System& root) {
    const Effect* file = fileEffectOf(root.source);
    return file != nullptr ? originOf(*file) : nullptr;
}

Records versionRecordsOf(const System& root, RecordNames& names) {
    const Effect* file = fileEffectOf(root.source);
    Records records;
    std::size_t systemIndex = 0;
    forEachInTree(root, [&](const System& system) {
        const std::vector<Definition::Entry>& effectors = system.definition->effectors;
        for (std::size_t index = 0; index < effectors.size(); ++index) {
            const EffectorProvenance& known = effectors[index].provenance;
            if (const Author author = std::max(known.author, file != nullptr ? known.earlierAuthor : Author::effect);
                author != Author::effect) {
                RecordWriter{records, authorRecord(names, systemIndex, index)}(author);
            }
        }
        ++systemIndex;
    });
    if (file != nullptr) {
        writeFileSettings(records, names, file->definition(), "");
    }
    return records;
}

void writeOverrideMarks(Records& records, PlayNames& names, const System& root) {
    const bool hasFile = fileEffectOf(root.source) != nullptr;
    std::size_t index = 0;
    forEachInTree(root, [&](const System& system) {
        SystemNames& own = names.of(system.instance, index++);
        for (const Parameter& parameter : system.parameters) {
            if (parameter.provenance.isOverride || (hasFile && parameter.provenance.wasOverride)) {
                const Symbol& symbol = *system.instance.program->symbols.find(parameter.name);
                appendRecord(records, own.of(SystemNames::Aspect::overridden, symbol));
            }
        }
    });
}

void readVersion(System& root, SavedEffect& effect, Reading& reading) {
    const LoadedEffect& loaded = effect.loaded;
    if (!effect.marked) {
        effect.marked = withAuthors(effect, reading);
    }
    shareDefinition(root, effect.marked);
    readOverrideMarks(root, reading);
    if (auto in = reading.play.find(reading.names.source)) {
        root.source = reading.readEffect(*in);
    }
    if (!loaded.hasChanged) {
        root.source = loaded.file ? loaded.file : root.source;
        return;
    }
    Definition running = definitionOf(root);
    Definition before = running;
    reading.effect.open(loaded.records);
    undoChanges(reading.effect, reading.names.all, before, &loaded.file->definition(), "");
    try {
        redefine(root, std::move(running), before, *loaded.file);
    } catch (const Error& error) {
        reading.warnings.push_back(staysAsSaved(loaded, error));
    }
}

Diagnostic staysAsSaved(const LoadedEffect& loaded, const Error& cause) {
    return {.message = "the effect goes on as it was saved, because its new version does not fit: " +
                       cause.diagnostics().front().message,
            .file = loaded.origin->path,
            .severity = Diagnostic::Severity::warning};
}

} // namespace mote::detail
