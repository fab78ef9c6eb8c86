#include "mote/snapshot.hpp"

#include "mote/detail/files.hpp"
#include "snapshot_format.hpp"

#include <tuple>

namespace mote {
namespace {

using detail::SnapshotContents;

/// Packs what plays share into a snapshot's contents.
class Packer final : public detail::Catalog {
public:
    Packer(SnapshotContents& contents, const Library& library) : m_builder(contents), m_library(library) {}

    std::size_t addEffect(const Definition& definition, const detail::Origin* origin,
                          detail::Records records) override {
        return m_builder.addEffect(detail::pack(definition, m_library), origin != nullptr ? *origin : detail::Origin{},
                                   std::move(records));
    }

    std::size_t addValue(const Parameter& parameter) override {
        return m_builder.addValue(detail::packValue(parameter, m_library));
    }

private:
    detail::ContentsBuilder m_builder;
    const Library& m_library;
};

/// Compiles a snapshot's definitions, and looks at each of their files once.
class Loader {
public:
    Loader(const Library& library, bool checksFiles) : m_library(library), m_checksFiles(checksFiles) {}

    template <class SystemOrManager>
    Diagnostics load(SystemOrManager& target, SnapshotContents contents) {
        const detail::LoadedCatalog catalog = catalogOf(contents);
        detail::restore(target, std::move(contents.state), catalog, m_warnings);
        m_library.report(m_warnings);
        return std::move(m_warnings);
    }

private:
    detail::LoadedCatalog catalogOf(SnapshotContents& contents) {
        std::vector<Effect> compiled;
        compiled.reserve(contents.definitions.size());
        for (const detail::PackedEffect& definition : contents.definitions) {
            compiled.push_back(detail::unpack(definition, m_library));
        }
        detail::LoadedCatalog catalog;
        for (auto& [definition, saved, records] : contents.effects) {
            const std::optional<Effect> present = m_checksFiles && !saved.path.empty() ? look(saved) : std::nullopt;
            catalog.effects.push_back({compiled[definition], saved.path.empty() ? std::nullopt : std::optional{saved},
                                       present, present && detail::originOf(*present)->fingerprint != saved.fingerprint,
                                       std::move(records), contents.definitions[definition].text.size()});
        }
        for (const detail::PackedEffect& value : contents.values) {
            catalog.values.push_back(detail::unpackValue(value, m_library));
        }
        return catalog;
    }

    /// The file's effect as it is now, if it loads.
    const std::optional<Effect>& look(const detail::Origin& saved) {
        const auto [entry, isNew] = m_files.try_emplace({saved.path, saved.fingerprint, saved.options});
        std::optional<Effect>& file = entry->second;
        const auto warn = [&](std::string message) {
            m_warnings.push_back(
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
    Diagnostics m_warnings;
};

SnapshotContents decodeAs(bool isManager, std::string_view bytes) {
    SnapshotContents contents = detail::decodeSnapshot(bytes);
    if (contents.isManager != isManager) {
        throw Error{isManager ? "the snapshot is of a system, not a manager"
                              : "the snapshot is of a manager, not a system"};
    }
    return contents;
}

template <class SystemOrManager, class... Warnings>
std::string save(const SystemOrManager& source, const Library& library, Warnings&... warnings) {
    SnapshotContents contents{std::same_as<SystemOrManager, Manager>};
    Packer packer{contents, library};
    contents.state = detail::capture(source, packer, warnings...);
    return detail::encodeSnapshot(contents);
}

} // namespace

std::string saveSnapshot(const ParticleSystem& system, const Library& library) {
    return save(system, library);
}

std::string saveSnapshot(const Manager& manager, const Library& library, Diagnostics* warnings) {
    Diagnostics unasked;
    std::string bytes = save(manager, library, warnings != nullptr ? *warnings : unasked);
    library.report(unasked);
    return bytes;
}

Diagnostics loadSnapshot(ParticleSystem& system, std::string_view bytes, const Library& library) {
    return Loader{library, true}.load(system, decodeAs(false, bytes));
}

void detail::loadSnapshotAsSaved(ParticleSystem& system, std::string_view bytes, const Library& library) {
    Loader{library, false}.load(system, decodeAs(false, bytes));
}

Diagnostics loadSnapshot(Manager& manager, std::string_view bytes, const Library& library) {
    return Loader{library, true}.load(manager, decodeAs(true, bytes));
}

} // namespace mote
