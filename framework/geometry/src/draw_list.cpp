#include "mote/draw_list.hpp"

#include "bands.hpp"
#include "mote/detail/drawing.hpp"
#include "mote/draw_order.hpp"
#include "mote/manager.hpp"
#include "mote/texture_cache.hpp"
#include "sprite_queue.hpp"
#include "sprite_sorter.hpp"
#include "sprites.hpp"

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

Bounds extentOf(const SpriteInstance& joint) {
    const Vec2 reach{std::abs(joint.halfSize.x), std::abs(joint.halfSize.y)};
    return {joint.center - reach, joint.center + reach};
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
        const auto [low, high] = extentOf(record);
        reach = {{std::min(reach.min.x, low.x), std::min(reach.min.y, low.y)},
                 {std::max(reach.max.x, high.x), std::max(reach.max.y, high.y)}};
        return overlapInPlane(reach, view);
    });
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
        m_records.clear();
        m_runs.clear();
        m_looks.begin(options);
        m_sprites.begin(options.executor);
        for (const Manager::Entry& entry : entries) {
            detail::prefetchDrawing(entries.subspan(static_cast<std::size_t>(&entry - entries.data())));
            if (entry.layer != layer.value_or(entry.layer)) {
                continue;
            }
            // The next sample overwrites a sampled effect's particles.
            const bool lasts = entry.system != nullptr;
            forEachDrawn(
                lasts ? *entry.system : m_sampler.sample(*entry.sampled),
                [&](const ParticleSystem& system) { add(system, lasts); },
                [this](const ParticleSystem& system) { return isOutOfView(system); });
        }
        m_sprites.finish();
    }

    [[nodiscard]] std::span<const Vertex> vertices() const noexcept { return m_records.vertices(); }
    [[nodiscard]] Instances instances() const noexcept { return {m_records.instances(), m_looks.frames()}; }
    [[nodiscard]] std::span<const Run> runs() const noexcept { return m_runs; }

private:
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
        if (sight == Sight::outOfView) {
            return;
        }
        const auto setup = [&] { return m_looks.setupOf(look, particles.appearance()); };
        std::size_t& used = m_records.used(look.isInstanced());
        const std::size_t first = used;
        if (look.setup.isBand()) {
            addBands(setup(), particles, look.isInstanced(), sight);
        } else if (sight == Sight::inView || hasSpriteIn(*m_view, setup(), particles)) {
            m_records.reserve(look.isInstanced(), particles.size());
            look.sort == Sort::oldestFirst ? m_sprites.add(lookIndex, particles, lasts)
                                           : addSorted(setup(), particles, look);
        }
        extendRuns(look.run, first, used - first);
    }

    void extendRuns(const Run& kind, std::size_t first, std::size_t count) {
        if (Run* last = m_runs.empty() ? nullptr : &m_runs.back(); last != nullptr && last->texture == kind.texture &&
                                                                   last->primitive == kind.primitive &&
                                                                   last->blend == kind.blend) {
            last->count += count;
        } else if (count > 0) {
            m_runs.push_back({first, count, kind.texture, kind.blend, kind.primitive});
        }
    }

    void addBands(const DrawSetup& setup, const Particles& particles, bool isInstanced, Sight sight) {
        m_records.reserve(isInstanced, detail::mostBandJoints(setup.style, particles.size()));
        std::size_t& used = m_records.used(isInstanced);
        detail::BandOutput output{m_records.outputAt(isInstanced, used).records, isInstanced};
        m_bands.write(setup, particles, output);
        used += output.written;
        if (sight != Sight::inView &&
            !(isInstanced ? reachesInto(m_records.instances().last(output.written), *m_view)
                          : reachesInto(m_records.vertices().last(output.written), *m_view))) {
            used -= output.written;
        }
    }

    void addSorted(const DrawSetup& setup, const Particles& particles, const Look& look) {
        std::size_t& used = m_records.used(look.isInstanced());
        detail::SpriteOutput output = m_records.outputAt(look.isInstanced(), used);
        output.sort = look.sort;
        m_sorter.write(setup, particles, output);
        used += particles.size() * detail::Records::perQuad(look.isInstanced());
    }

    std::optional<Bounds> m_view;
    detail::Looks m_looks;
    detail::Records m_records;
    std::vector<Run> m_runs;
    detail::SpriteQueue m_sprites{m_looks, m_records};
    detail::SpriteSorter m_sorter;
    detail::BandWriter m_bands;
    Sampler m_sampler;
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

std::span<const Vertex> DrawList::vertices() const noexcept {
    return m_builder->vertices();
}

Instances DrawList::instances() const noexcept {
    return m_builder->instances();
}

std::span<const DrawList::Run> DrawList::runs() const noexcept {
    return m_builder->runs();
}

} // namespace mote
