#include "state/version_records.hpp"

#include "compile/compiled_effect.hpp"
#include "definition/field_survey.hpp"
#include "play/changes.hpp"
#include "state/record_io.hpp"

namespace mote::detail {
namespace {

/// The settings that games change on a play. The others are taken to be the file's.
template <class Io, class S>
void ioSettings(Io& io, S& settings, std::uint64_t& capacity) {
    ioPose(io, settings.pose);
    ioColor(io, settings.tint);
    io(settings.timeScale, settings.enabled, capacity);
}

void writeFileSettings(Records& records, const Definition& system, const std::string& path) {
    RecordWriter out{records, "file " + path};
    std::uint64_t capacity = system.settings.capacity.value_or(0);
    ioSettings(out, system.settings, capacity);
    for (const Definition& child : system.children) {
        writeFileSettings(records, child, path + '/' + child.name);
    }
}

/// Turns a play's definition into the version of its file that it was saved under, as far as `merge` reads that.
/// `present` is the same system in the file as it is now, or null.
void undoChanges(const Records& records, Definition& system, const Definition* present, const std::string& path) {
    const std::string name = "file " + path;
    if (auto in = RecordReader::find(records, name)) {
        std::uint64_t capacity = 0;
        ioSettings(*in, system.settings, capacity);
        checkPose(system.settings.pose);
        system.settings.capacity = capacity > 0 ? std::optional{static_cast<std::size_t>(capacity)} : std::nullopt;
        std::erase_if(system.children,
                      [&](const Definition& child) { return !records.contains(name + '/' + child.name); });
    } else if (present != nullptr && path.empty()) {
        // Release 0.1 wrote no such records, so the play keeps its place whole.
        system.settings.pose = present->settings.pose;
        system.settings.tint = present->settings.tint;
    }
    std::erase_if(system.effectors,
                  [](const Definition::Entry& entry) { return entry.provenance.author == Author::addedByGame; });
    for (Definition& child : system.children) {
        undoChanges(records, child, present != nullptr ? present->findChild(child.name) : nullptr,
                    path + '/' + child.name);
    }
    // Those that the game has removed.
    for (const Definition& child : present != nullptr ? std::span{present->children} : std::span<const Definition>{}) {
        if (records.contains(name + '/' + child.name) && system.findChild(child.name) == nullptr) {
            system.children.push_back({.name = child.name});
        }
    }
}

/// With `sinceFile`, what code changed to make the effect of a file's counts as the play's own changes.
void writeAuthors(Records& records, const std::string& prefix, const System& system, bool sinceFile) {
    for (const Parameter& parameter : system.parameters) {
        if (parameter.provenance.isOverride || (sinceFile && parameter.provenance.wasOverride)) {
            records[prefix + "override " + parameter.name];
        }
    }
    const std::vector<Definition::Entry>& effectors = system.definition->effectors;
    for (std::size_t index = 0; index < effectors.size(); ++index) {
        const EffectorProvenance& known = effectors[index].provenance;
        if (const Author author = std::max(known.author, sinceFile ? known.earlierAuthor : Author::effect);
            author != Author::effect) {
            RecordWriter{records, prefix + "author " + std::to_string(index)}(author);
        }
    }
}

void readAuthors(const Records& records, const std::string& prefix, System& system) {
    for (Parameter& parameter : system.parameters) {
        parameter.provenance.isOverride = records.contains(prefix + "override " + parameter.name);
    }
    std::shared_ptr<Definition> marked; // Most plays have no such record, and go on sharing their definition.
    for (std::size_t index = 0; index < system.definition->effectors.size(); ++index) {
        if (auto in = RecordReader::find(records, prefix + "author " + std::to_string(index))) {
            marked = marked ? marked : std::make_shared<Definition>(*system.definition);
            (*in)(marked->effectors[index].provenance.author);
        }
    }
    system.definition = marked ? marked : system.definition;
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

void writeVersion(Records& records, const System& root) {
    const Effect* file = fileEffectOf(root.source);
    std::size_t index = 0;
    forEachInTree(root,
                  [&](const System& system) { writeAuthors(records, prefixOf(index++), system, file != nullptr); });
    if (file != nullptr) {
        writeFileSettings(records, file->definition(), "");
    }
}

void readVersion(System& root, const LoadedSystem& loaded, Diagnostics& warnings) {
    std::size_t index = 0;
    forEachInTree(root, [&](System& system) { readAuthors(loaded.records, prefixOf(index++), system); });
    if (!loaded.hasChanged) {
        root.source = loaded.file ? loaded.file : root.source;
        return;
    }
    Definition running = definitionOf(root);
    Definition before = running;
    undoChanges(loaded.records, before, &loaded.file->definition(), "");
    try {
        redefine(root, std::move(running), before, *loaded.file);
    } catch (const Error& error) {
        warnings.push_back(staysAsSaved(loaded, error));
    }
}

Diagnostic staysAsSaved(const LoadedSystem& loaded, const Error& cause) {
    return {.message = "the effect goes on as it was saved, because its new version does not fit: " +
                       cause.diagnostics().front().message,
            .file = loaded.origin->path,
            .severity = Diagnostic::Severity::warning};
}

} // namespace mote::detail
