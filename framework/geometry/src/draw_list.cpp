#include "mote/draw_list.hpp"

#include "bands.hpp"
#include "mote/detail/drawing.hpp"
#include "mote/draw_order.hpp"
#include "mote/manager.hpp"
#include "mote/texture_cache.hpp"
#include "runs.hpp"
#include "slicer.hpp"
#include "sprite_queue.hpp"
#include "sprite_sorter.hpp"
#include "sprites.hpp"
#include "value_writer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mote {
namespace {

using detail::DrawSetup;
using detail::Look;
using detail::Sight;

bool overlapInPlane(const Bounds& a, const Bounds& b) {
    return a.max.x >= b.min.x && a.min.x <= b.max.x && a.max.y >= b.min.y && a.min.y <= b.max.y;
}

Bounds extentOf(const Vertex& vertex) {
    return {vertex.position, vertex.position};
}

Bounds extentOf(const SpriteInstance& instance) {
    Vec2 reach{std::abs(instance.halfSize.x), std::abs(instance.halfSize.y)};
    if (instance.frame < BandJoint::firstLink && instance.turn != 0) {
        reach = {reach.x + reach.y, reach.x + reach.y};
    }
    return {instance.center - reach, instance.center + reach};
}

/// Of the vertices or the joints of bands.
template <class Record>
bool reachesInto(std::span<Record> records, const Bounds& view) {
    if (records.empty()) {
        return false;
    }
    Bounds reach = extentOf(records[0]);
    // Most bands that are drawn are in view, which their first records show.
    return std::ranges::any_of(records, [&](const Record& record) {
        reach = unionOf(reach, extentOf(record));
        return overlapInPlane(reach, view);
    });
}

template <class Record>
Bounds extentOf(std::span<const Record> records) {
    Bounds extent = records.empty() ? Bounds{} : extentOf(records.front());
    for (const Record& record : records) {
        extent = unionOf(extent, extentOf(record));
    }
    return extent;
}

bool hasSpriteIn(const Bounds& view, const DrawSetup& setup, const Particles& particles) {
    bool isSeen = false;
    for (std::size_t index = 0; !isSeen && index < particles.sliceCount(); ++index) {
        particles.visitSlice(index,
                             [&](const Slice& slice) { isSeen = maySeeSprites(setup, columnsOf(setup, slice), view); });
    }
    return isSeen;
}

} // namespace

class DrawList::Builder {
public:
    explicit Builder(std::function<TextureInfo(const Texture&)> findTexture) : m_looks(std::move(findTexture)) {}

    void build(std::span<const Manager::Entry> entries, const Options& options, std::optional<int> layer = {}) {
        m_view = options.view;
        m_slice.reset();
        m_slicer.forget(m_view);
        m_records.clear();
        m_runs.clear();
        m_values.clear();
        m_looks.begin(options);
        m_sprites.begin(options.executor);
        for (const Manager::Entry& entry : entries) {
            detail::prefetchDrawing(entries.subspan(static_cast<std::size_t>(&entry - entries.data())));
            if (entry.layer != layer.value_or(entry.layer)) {
                continue;
            }
            m_hasPlayDrawn = false;
            // The next sample overwrites a sampled effect's particles.
            const bool lasts = entry.system != nullptr;
            const ParticleSystem& root = lasts ? *entry.system : m_sampler.sample(*entry.sampled);
            const detail::Slicer::Mark first = endMark();
            forEachDrawn(
                root, [&](const ParticleSystem& system) { add(system, lasts); },
                [this](const ParticleSystem& system) { return isOutOfView(system); });
            if (root.settings().sortsAsOne) {
                m_slicer.keepWhole(first, endMark(), root.worldTransform().origin.y);
            }
        }
        m_sprites.finish();
    }

    void slice(float top, float bottom) { m_slice = m_slicer.slice(whole(), top, bottom); }
    void unslice() noexcept { m_slice.reset(); }
    [[nodiscard]] detail::Geometry shown() const noexcept { return m_slice.value_or(whole()); }
    [[nodiscard]] std::span<const Region> frames() const noexcept { return m_looks.frames(); }

private:
    [[nodiscard]] detail::Slicer::Mark endMark() const noexcept {
        return {m_runs.size(), m_runs.empty() ? 0 : m_runs.back().count};
    }
    [[nodiscard]] detail::Geometry whole() const noexcept {
        return {m_runs, m_records.vertices(), m_records.instances(), m_values.values()};
    }

    /// Goes by `Settings::bounds`, and only in 2D, where they need no projecting.
    [[nodiscard]] bool isOutOfView(const ParticleSystem& system) const {
        if (!m_view || !system.settings().bounds || system.is3d()) {
            return false;
        }
        const auto bounds = system.bounds();
        return bounds && !overlapInPlane(*bounds, *m_view);
    }

    [[nodiscard]] Sight sightOf(const ParticleSystem& system, const Particles& particles, const Look& look) const {
        if (!m_view || system.settings().bounds) {
            return Sight::inView;
        }
        return look.setup.camera != nullptr ? Sight::unknown : detail::sightOf(particles, *m_view, look.stretch);
    }

    void add(const ParticleSystem& system, bool lasts) {
        const Particles particles = system.particles();
        const std::size_t lookIndex = m_looks.find(system, particles, lasts);
        const Look& look = m_looks[lookIndex];
        const Sight sight = sightOf(system, particles, look);
        if (sight == Sight::outOfView || look.isLeftOut) {
            return;
        }
        if (look.run.shading.material != nullptr) {
            addShaded(lookIndex, particles, sight);
            return;
        }
        const auto setup = [&] { return m_looks.setupOf(look, particles.appearance()); };
        std::size_t& used = m_records.used(look.isInstanced());
        const std::size_t first = used;
        if (look.setup.isBand()) {
            addBands(setup(), particles, look.isInstanced(), sight);
        } else if (sight == Sight::inView || hasSpriteIn(*m_view, setup(), particles)) {
            m_records.reserve(look.isInstanced(), particles.size());
            if (look.sort == Sort::oldestFirst) {
                m_sprites.add(lookIndex, particles, lasts);
            } else {
                addSorted(setup(), particles, look);
            }
        }
        extendRuns(look.run, first, used - first);
    }

    /// Adds a system that has a material. Its records are written at once, since its run needs their extent.
    void addShaded(std::size_t lookIndex, const Particles& particles, Sight sight) {
        const Look& look = m_looks[lookIndex];
        const bool isInstanced = look.isInstanced();
        const DrawSetup setup = m_looks.setupOf(look, particles.appearance());
        if (!setup.isBand() && sight != Sight::inView && !hasSpriteIn(*m_view, setup, particles)) {
            return;
        }
        Run run = look.run;
        run.shading.firstValues = m_values.values().size();
        run.shading.threshold = detail::storedSlice(particles, 0).read(param::threshold)[0];
        if (const Material& material = *run.shading.material;
            material.threshold || (material.erosion && material.erosion->edgeWidth > 0)) {
            const Color tint = setup.appearance.tint;
            run.shading.edgeTint = {tint.r, tint.g, tint.b};
        }
        const std::size_t first = m_records.used(isInstanced);
        m_values.read(setup, particles);
        if (setup.isBand()) {
            m_sources.clear();
            addBands(setup.withStraightColors(), particles, isInstanced, sight, &m_sources);
            m_values.addBands(std::span{m_sources}.first(m_records.used(isInstanced) - first));
        } else {
            m_records.reserve(isInstanced, particles.size());
            m_values.addSprites(addSorted(setup.withStraightColors(), particles, look),
                                detail::Records::perQuad(isInstanced));
        }
        const std::size_t count = m_records.used(isInstanced) - first;
        run.shading.extent =
            isInstanced ? extentOf(m_records.instances().last(count)) : extentOf(m_records.vertices().last(count));
        extendRuns(run, first, count);
    }

    void extendRuns(const Run& kind, std::size_t first, std::size_t count) {
        if (count == 0) {
            return;
        }
        const bool isSamePlay = std::exchange(m_hasPlayDrawn, true);
        if (m_runs.empty() || !detail::canJoin(m_runs.back(), kind, isSamePlay)) {
            m_runs.push_back({first, 0, kind.texture, kind.blend, kind.primitive, kind.shading});
        } else if (Bounds& extent = m_runs.back().shading.extent; kind.shading.material != nullptr) {
            extent = unionOf(extent, kind.shading.extent);
        }
        m_runs.back().count += count;
    }

    void addBands(const DrawSetup& setup, const Particles& particles, bool isInstanced, Sight sight,
                  std::vector<detail::RecordSource>* sources = nullptr) {
        std::size_t& used = m_records.used(isInstanced);
        const std::size_t first = used;
        m_bands.write(setup, particles, m_records, isInstanced, sources);
        if (sight != Sight::inView && !(isInstanced ? reachesInto(m_records.instances().subspan(first), *m_view)
                                                    : reachesInto(m_records.vertices().subspan(first), *m_view))) {
            used = first;
        }
    }

    /// Writes sprites at once, in any order. Returns that order, unless it is the order of birth.
    std::span<const detail::KeySorter::Item> addSorted(const DrawSetup& setup, const Particles& particles,
                                                       const Look& look) {
        std::size_t& used = m_records.used(look.isInstanced());
        detail::SpriteOutput output = m_records.outputAt(look.isInstanced(), used);
        output.sort = look.sort;
        used += particles.size() * detail::Records::perQuad(look.isInstanced());
        return m_sorter.write(setup, particles, output);
    }

    std::optional<Bounds> m_view;
    detail::Looks m_looks;
    detail::Records m_records;
    std::vector<Run> m_runs;
    bool m_hasPlayDrawn = false; ///< The last run ends with records of the play that is being added.
    detail::SpriteQueue m_sprites{m_looks, m_records};
    detail::SpriteSorter m_sorter;
    detail::BandWriter m_bands;
    detail::ValueWriter m_values;
    std::vector<detail::RecordSource> m_sources;
    Sampler m_sampler;
    detail::Slicer m_slicer;
    std::optional<detail::Geometry> m_slice;
};

DrawList::DrawList(std::function<TextureInfo(const Texture&)> findTexture)
    : m_builder(std::make_unique<Builder>(std::move(findTexture))) {}
DrawList::DrawList(TextureCache& textures)
    : DrawList([&textures](const Texture& texture) { return textures.find(texture); }) {}
DrawList::DrawList(DrawList&&) noexcept = default;
DrawList& DrawList::operator=(DrawList&&) noexcept = default;
DrawList::~DrawList() = default;

void DrawList::build(const ParticleSystem& root, const Options& options) {
    m_builder->build(std::array{Manager::Entry{{}, 0, 0, &root, nullptr}}, options);
}

void DrawList::build(const SampledEffect& effect, const Options& options) {
    m_builder->build(std::array{Manager::Entry{{}, 0, 0, nullptr, &effect}}, options);
}

void DrawList::build(const Manager& manager, const Options& options, std::optional<int> layer) {
    Options threaded = options;
    threaded.executor = options.executor != nullptr ? options.executor : manager.executor();
    m_builder->build(manager.playing(), threaded, layer);
}

void DrawList::slice(float top, float bottom) {
    m_builder->slice(top, bottom);
}

void DrawList::unslice() noexcept {
    m_builder->unslice();
}

std::span<const Vertex> DrawList::vertices() const noexcept {
    return m_builder->shown().vertices;
}

std::span<const ParticleValues> DrawList::values() const noexcept {
    return m_builder->shown().values;
}

Instances DrawList::instances() const noexcept {
    return {m_builder->shown().instances, m_builder->frames()};
}

std::span<const DrawList::Run> DrawList::runs() const noexcept {
    return m_builder->shown().runs;
}

} // namespace mote
