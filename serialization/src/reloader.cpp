#include "mote/reloader.hpp"

#include "mote/detail/file_monitor.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/reloading.hpp"
#include "mote/signals.hpp"

#include <atomic>
#include <iostream>

namespace mote {
namespace {

using detail::FileVersions;

constexpr std::chrono::milliseconds pollInterval{50};

/// Shared by all reloaders, since they may share a renderer.
std::atomic<std::uint64_t> lastRevision;

detail::FileWatch::Fingerprints fingerprintsOf(const FileVersions& files) {
    detail::FileWatch::Fingerprints fingerprints;
    for (const auto& [path, version] : files) {
        fingerprints.emplace(path, version.fingerprint);
    }
    return fingerprints;
}

} // namespace

class Reloader::Watcher final : public detail::ReloadSource {
public:
    explicit Watcher(const Library& library) : m_library(library), m_files(library) {}

    Effect latest(const Effect& effect) override {
        const Effect watched = rederived(effect);
        auto found = m_lineages.find(detail::identityOf(watched));
        if (found == m_lineages.end()) {
            found = m_lineages.emplace(detail::identityOf(watched), adopt(watched)).first;
        }
        return found->second->latest;
    }

    std::uint64_t poll() override {
        if (std::chrono::steady_clock::now() >= m_nextPoll) {
            check();
        }
        return m_generation;
    }

    void report(const Error& error) override { m_errors.push_back(error); }

    /// A system that cannot take on a version is tried again in each frame, and reported once.
    void redefine(ParticleSystem& system, const Effect& effect) {
        try {
            system.redefine(effect);
        } catch (const Error& error) {
            if (std::exchange(m_refusedGeneration, m_generation) != m_generation) {
                report(error);
            }
        }
    }

    void check() {
        m_nextPoll = std::chrono::steady_clock::now() + pollInterval;
        m_files.beginRound();
        forgetUnused();
        for (const std::shared_ptr<Lineage>& lineage : m_watched) {
            update(lineage);
        }
        // Listeners may play effects, and so add to the lists.
        for (const auto& [effect, warnings] : std::exchange(m_news, {})) {
            if (reloaded.empty()) {
                m_library.report(warnings);
            }
            reloaded(effect, warnings);
        }
        for (const Error& error : std::exchange(m_errors, {})) {
            if (failed.empty()) {
                std::cerr << error.what() << '\n';
            }
            failed(error);
        }
    }

    Signal<const Effect&, const Diagnostics&> reloaded;
    Signal<const Error&> failed;

private:
    /// All the versions of one effect.
    struct Lineage {
        Effect latest;
        FileVersions good; ///< What `latest` was made from.
        detail::FileWatch watch;
    };

    /// An effect that code made of effects from files, made again of their newest versions.
    struct Derived {
        std::vector<Effect> sources;
        std::optional<Effect> effect{}; ///< Unset while it is the original.
    };

    Effect rederived(const Effect& effect) {
        std::vector<Effect> sources = detail::sourcesOf(effect);
        if (sources.empty()) {
            return effect;
        }
        Derived& derived = m_derived.try_emplace(detail::identityOf(effect), Derived{sources}).first->second;
        std::ranges::transform(sources, sources.begin(), [this](const Effect& source) { return latest(source); });
        if (std::exchange(derived.sources, sources) != sources) {
            try {
                derived.effect = detail::withSources(effect, sources);
            } catch (const Error& error) {
                report(error);
            }
        }
        return derived.effect.value_or(effect);
    }

    /// The file may have changed since the game loaded it.
    std::shared_ptr<Lineage> adopt(const Effect& effect) {
        const detail::Origin* origin = detail::originOf(effect);
        FileVersions files = origin != nullptr ? origin->files : FileVersions{};
        if (origin != nullptr && files.empty()) { // It is from a snapshot, and its file did not load then.
            files[origin->path] = {m_files.fingerprint(origin->path)};
        }
        const Effect stamped = stamp(effect, files);
        const std::shared_ptr<Lineage> lineage =
            m_watched.emplace_back(std::make_shared<Lineage>(stamped, files, detail::FileWatch{fingerprintsOf(files)}));
        m_lineages.emplace(detail::identityOf(stamped), lineage);
        static_cast<void>(lineage->watch.poll(m_files)); // The first of the two that must agree.
        update(lineage);
        return lineage;
    }

    void forgetUnused() {
        std::erase_if(m_derived, [](const auto& entry) { return entry.first.expired(); });
        std::erase_if(m_lineages, [](const auto& entry) { return entry.first.expired(); });
        std::erase_if(m_watched, [&](const std::shared_ptr<Lineage>& lineage) {
            // Held by this list and by the entry of its latest version, which nothing else holds.
            const auto identity = detail::identityOf(lineage->latest);
            return lineage.use_count() == 2 && identity.use_count() == 1 && m_lineages.erase(identity) > 0;
        });
    }

    /// Gives the textures their revisions, and adds them to `files`.
    Effect stamp(const Effect& effect, FileVersions& files) {
        return detail::withRevisions(effect, [&](const Texture& texture) {
            const std::string path = texture.path();
            files.try_emplace(path, detail::FileVersion{m_files.fingerprint(path), true});
            const auto revision = m_revisions.find(path);
            return revision != m_revisions.end() ? revision->second.number : texture.revision;
        });
    }

    void update(const std::shared_ptr<Lineage>& lineage) {
        if (!lineage->watch.poll(m_files) || lineage->watch.files() == fingerprintsOf(lineage->good)) {
            return;
        }
        try {
            reload(*lineage);
            m_lineages.emplace(detail::identityOf(lineage->latest), lineage);
            ++m_generation;
        } catch (const Error& error) {
            report(error);
            // The mend may be to a file that only the bad version uses.
            for (const Diagnostic& problem : error.diagnostics()) {
                lineage->watch.add(problem.file, m_files.fingerprint(problem.file));
            }
        }
    }

    void reload(Lineage& lineage) {
        const detail::Origin* origin = detail::originOf(lineage.latest);
        Diagnostics warnings;
        const Effect loaded = origin != nullptr
                                  ? m_library.load(detail::toPath(origin->path), origin->options, &warnings)
                                  : lineage.latest;
        FileVersions files = origin != nullptr ? detail::originOf(loaded)->files : FileVersions{};
        static_cast<void>(stamp(loaded, files));

        // Loading only warns of images and atlases that it cannot use.
        const bool isEdited = origin != nullptr && origin->fingerprint != detail::originOf(loaded)->fingerprint;
        for (const auto& [path, good] : lineage.good) {
            if (!isEdited && !good.isImage && !files.contains(path)) {
                throw Error{Diagnostic{.message = "is no longer an atlas that has the effect's frames", .file = path}};
            }
        }
        for (const auto& [path, now] : files) {
            const auto good = lineage.good.find(path);
            if (now.isImage && now.fingerprint != (good != lineage.good.end() ? good->second.fingerprint : 0)) {
                reviseImage(path, now.fingerprint);
            }
        }
        lineage.latest = stamp(loaded, files);
        lineage.watch = detail::FileWatch{fingerprintsOf(files)};
        lineage.good = std::move(files);
        m_news.emplace_back(lineage.latest, std::move(warnings));
    }

    /// Throws `Error` for an image that is gone or damaged.
    void reviseImage(const std::string& path, std::uint64_t fingerprint) {
        if (const auto known = m_revisions.find(path);
            known == m_revisions.end() || known->second.fingerprint != fingerprint) {
            static_cast<void>(m_library.loadImage({path}));
            m_revisions[path] = {fingerprint, ++lastRevision};
        }
    }

    struct Revision {
        std::uint64_t fingerprint;
        std::uint64_t number;
    };

    const Library& m_library;
    detail::FileMonitor m_files;
    std::vector<std::shared_ptr<Lineage>> m_watched;
    std::map<std::weak_ptr<const void>, std::shared_ptr<Lineage>, std::owner_less<>> m_lineages; ///< By each version.
    std::map<std::weak_ptr<const void>, Derived, std::owner_less<>> m_derived;
    std::map<std::string, Revision> m_revisions;
    std::vector<std::pair<Effect, Diagnostics>> m_news;
    std::vector<Error> m_errors;
    std::chrono::steady_clock::time_point m_nextPoll;
    std::uint64_t m_generation = 1;
    std::uint64_t m_refusedGeneration = 0;
};

Reloader::Reloader(const Library& library) : m_watcher(std::make_shared<Watcher>(library)) {}

Reloader::Reloader(Manager& manager, const Library& library) : Reloader(library) {
    detail::attach(manager, m_watcher);
}

Reloader::Reloader(Reloader&&) noexcept = default;
Reloader& Reloader::operator=(Reloader&&) noexcept = default;
Reloader::~Reloader() = default;

void Reloader::refresh(ParticleSystem& system) {
    m_watcher->poll();
    if (const Effect* running = detail::effectOf(system)) {
        if (const Effect newest = latest(*running); &newest.definition() != &running->definition()) {
            m_watcher->redefine(system, newest);
        }
    }
}

Effect Reloader::latest(const Effect& effect) {
    return m_watcher->latest(effect);
}

void Reloader::check() {
    m_watcher->check();
}

Signal<const Effect&, const Diagnostics&>& Reloader::onReloaded() {
    return m_watcher->reloaded;
}

Signal<const Error&>& Reloader::onError() {
    return m_watcher->failed;
}

} // namespace mote
