#include "mote/snapshot.hpp"

#include "mote/detail/files.hpp"
#include "snapshot_format.hpp"

#include <algorithm>
#include <tuple>

namespace mote {
namespace {

using detail::LoadedSystem;
using detail::SnapshotContents;

SnapshotContents::System packed(detail::CapturedSystem captured, const Library& library) {
    return {detail::pack(captured.definition, library),
            captured.origin != nullptr ? *captured.origin : detail::Origin{}, std::move(captured.records)};
}

/// Turns a snapshot's systems into effects, and looks at each of their files once.
class Loader {
public:
    Loader(const Library& library, bool checksFiles) : m_library(library), m_checksFiles(checksFiles) {}

    LoadedSystem load(SnapshotContents::System& system) {
        const detail::Origin& saved = system.origin;
        const std::optional<Effect> present = m_checksFiles && !saved.path.empty() ? look(saved) : std::nullopt;
        return {unpack(system.definition), saved.path.empty() ? std::nullopt : std::optional{saved}, present,
                present && detail::originOf(*present)->fingerprint != saved.fingerprint, std::move(system.records)};
    }

    /// Logs the warnings, and returns them.
    Diagnostics finish() {
        m_library.report(warnings);
        return std::move(warnings);
    }

    Diagnostics warnings;

private:
    /// Plays of one definition share an effect, and so a pool.
    Effect unpack(const detail::PackedEffect& definition) {
        const auto isSame = [](const auto& a, const auto& b) { return a->width == b->width && a->pixels == b->pixels; };
        const auto known = m_effects.find(definition.text);
        if (known != m_effects.end() && std::ranges::equal(known->second.first, definition.images, isSame)) {
            return known->second.second;
        }
        return m_effects
            .insert_or_assign(definition.text, std::pair{definition.images, detail::unpack(definition, m_library)})
            .first->second.second;
    }

    /// The file's effect as it is now, if it loads.
    const std::optional<Effect>& look(const detail::Origin& saved) {
        const auto [entry, isNew] = m_files.try_emplace({saved.path, saved.fingerprint, saved.options});
        std::optional<Effect>& file = entry->second;
        const auto warn = [&](std::string message) {
            warnings.push_back(
                {.message = std::move(message), .file = saved.path, .severity = Diagnostic::Severity::warning});
        };
        if (!isNew) {
            return file;
        }
        try {
            Diagnostics known; // The game has heard them when it loaded the file.
            file = m_library.load(detail::toPath(saved.path), saved.options, &known);
        } catch (const Error& error) {
            warn("the effect goes on as it was saved, because its file no longer loads: " +
                 error.diagnostics().front().message);
        }
        return file;
    }

    const Library& m_library;
    bool m_checksFiles;
    std::map<std::tuple<std::string, std::uint64_t, ImportOptions>, std::optional<Effect>> m_files;
    std::map<std::string, std::pair<std::vector<std::shared_ptr<const Image>>, Effect>> m_effects; ///< By text.
};

SnapshotContents decodeAs(bool isManager, std::string_view bytes) {
    SnapshotContents contents = detail::decodeSnapshot(bytes);
    if (contents.isManager != isManager) {
        throw Error{isManager ? "the snapshot is of a system, not a manager"
                              : "the snapshot is of a manager, not a system"};
    }
    return contents;
}

Diagnostics loadSystem(ParticleSystem& system, std::string_view bytes, Loader loader) {
    detail::restore(system, loader.load(decodeAs(false, bytes).systems.front()), loader.warnings);
    return loader.finish();
}

} // namespace

std::string saveSnapshot(const ParticleSystem& system, const Library& library) {
    SnapshotContents contents;
    contents.systems.push_back(packed(detail::capture(system), library));
    return detail::encodeSnapshot(contents);
}

std::string saveSnapshot(const Manager& manager, const Library& library) {
    detail::CapturedManager captured = detail::capture(manager);
    SnapshotContents contents{true, std::move(captured.records), {}};
    for (detail::CapturedSystem& play : captured.plays) {
        contents.systems.push_back(packed(std::move(play), library));
    }
    return detail::encodeSnapshot(contents);
}

Diagnostics loadSnapshot(ParticleSystem& system, std::string_view bytes, const Library& library) {
    return loadSystem(system, bytes, {library, true});
}

void detail::loadSnapshotAsSaved(ParticleSystem& system, std::string_view bytes, const Library& library) {
    loadSystem(system, bytes, {library, false});
}

Diagnostics loadSnapshot(Manager& manager, std::string_view bytes, const Library& library) {
    SnapshotContents contents = decodeAs(true, bytes);
    Loader loader{library, true};
    std::vector<LoadedSystem> plays;
    plays.reserve(contents.systems.size());
    for (SnapshotContents::System& system : contents.systems) {
        plays.push_back(loader.load(system));
    }
    detail::restore(manager, contents.records, plays, loader.warnings);
    return loader.finish();
}

} // namespace mote
