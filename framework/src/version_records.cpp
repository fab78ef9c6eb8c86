#include "version_records.hpp"

#include "install.hpp"
#include "lifecycle.hpp"
#include "record_io.hpp"
#include "redefine.hpp"

namespace mote::detail {
namespace {

/// The settings that games change on a play. The others are taken to be the file's.
template <class Io, class S>
void ioSettings(Io& io, S& settings, std::uint64_t& capacity) {
    ioPose(io, settings.pose);
    ioColor(io, settings.tint);
    io(settings.timeScale, settings.enabled, capacity);
}

/// The child of `parent` that has the name of `child`, if there are both.
const Node* namesakeIn(const Node* parent, const Node& child) {
    if (parent == nullptr) {
        return nullptr;
    }
    const auto found = findChild(*parent, child.name);
    return found != parent->children.end() ? &nodeOf(*found) : nullptr;
}

void writeTree(Records& records, const Node& node, const std::string& path) {
    RecordWriter out{records, "file " + path};
    std::uint64_t capacity = node.settings.capacity.value_or(0);
    ioSettings(out, node.settings, capacity);
    for (const auto& child : node.children) {
        writeTree(records, nodeOf(child), path + '/' + nodeOf(child).name);
    }
}

/// Turns a copy of the play into the file's version of then, as far as `redefine` looks at that.
void undoChanges(const Records& records, Node& node, const Node* present, const std::string& path) {
    const std::string name = "file " + path;
    if (auto in = RecordReader::find(records, name)) {
        std::uint64_t capacity = 0;
        ioSettings(*in, node.settings, capacity);
        checkPose(node.settings.pose);
        node.settings.capacity = capacity > 0 ? std::optional{static_cast<std::size_t>(capacity)} : std::nullopt;
        std::erase_if(node.children,
                      [&](const auto& child) { return !records.contains(name + '/' + nodeOf(child).name); });
    } else if (present != nullptr && node.parent == nullptr) {
        // Release 0.1 wrote no such records, so the play keeps its place whole.
        node.settings.pose = present->settings.pose;
        node.settings.tint = present->settings.tint;
    }
    std::erase_if(node.effectors,
                  [](const EffectorEntry& entry) { return entry.author == EffectorEntry::Author::addedByGame; });
    for (const auto& child : node.children) {
        undoChanges(records, nodeOf(child), namesakeIn(present, nodeOf(child)), path + '/' + nodeOf(child).name);
    }
    // Those that the game has removed.
    for (const auto& child :
         present != nullptr ? std::span{present->children} : std::span<const std::unique_ptr<ParticleSystem>>{}) {
        const std::string& childName = nodeOf(child).name;
        if (records.contains((name + '/').append(childName)) && findChild(node, childName) == node.children.end()) {
            nodeOf(node.children.emplace_back(makeChild(node))).name = childName;
        }
    }
}

/// What code changed to make the effect counts as the play's own changes. `index` counts the systems in tree order.
void writeAuthorship(Records& records, const Node& node, const Node* changes, std::size_t& index) {
    const std::string prefix = std::to_string(index++) + ' ';
    for (std::size_t place = 0; changes != nullptr && place < node.effectors.size(); ++place) {
        const auto found =
            std::ranges::find(changes->effectors, node.effectors[place].effector, &EffectorEntry::effector);
        if (found != changes->effectors.end() && found->author != EffectorEntry::Author::effect) {
            records[prefix + "author " + std::to_string(place)] = {};
            RecordWriter{records, prefix + "author " + std::to_string(place)}(found->author);
        }
    }
    for (const Parameter& parameter :
         changes != nullptr ? std::span{changes->parameters} : std::span<const Parameter>{}) {
        if (parameter.provenance.isOverride) {
            records[prefix + "override " + parameter.name];
        }
    }
    for (const auto& child : node.children) {
        writeAuthorship(records, nodeOf(child), namesakeIn(changes, nodeOf(child)), index);
    }
}

const Effect* fileEffectOf(const Node& root) {
    if (!root.effect || root.origin() != nullptr) {
        return root.effect ? &*root.effect : nullptr;
    }
    const Node* changes = nodeOf(*root.effect).derivation.get();
    return changes != nullptr ? fileEffectOf(*changes) : nullptr;
}

} // namespace

const Origin* fileOriginOf(const Node& root) {
    const Effect* file = fileEffectOf(root);
    return file != nullptr ? originOf(*file) : nullptr;
}

void writeVersion(Records& records, const Node& root) {
    const Effect* file = fileEffectOf(root);
    if (file == nullptr) {
        return;
    }
    writeTree(records, nodeOf(*file), "");
    for (const Node* changes = &root; changes->origin() == nullptr;) {
        changes = nodeOf(*changes->effect).derivation.get();
        std::size_t index = 0;
        writeAuthorship(records, root, changes, index);
    }
}

void followFile(Node& root, const LoadedSystem& loaded, Diagnostics& warnings) {
    if (!loaded.hasChanged) {
        root.effect = loaded.file ? loaded.file : root.effect;
        return;
    }
    Node before;
    copyDefinitions(before, root);
    undoChanges(loaded.records, before, &nodeOf(*loaded.file), "");
    try {
        redefine(root, before, *loaded.file);
    } catch (const Error& error) {
        warnings.push_back(staysAsSaved(loaded, error));
    }
    bindIfStale(root);
}

Diagnostic staysAsSaved(const LoadedSystem& loaded, const Error& cause) {
    return {.message = "the effect goes on as it was saved, because its new version does not fit: " +
                       cause.diagnostics().front().message,
            .file = loaded.origin->path,
            .severity = Diagnostic::Severity::warning};
}

} // namespace mote::detail
