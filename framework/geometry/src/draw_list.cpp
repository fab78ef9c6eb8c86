#include "mote/draw_list.hpp"

#include "bands.hpp"
#include "disc_atlas.hpp"
#include "grow_to.hpp"
#include "mote/detail/column_allocator.hpp"
#include "mote/detail/drawing.hpp"
#include "mote/detail/parallel.hpp"
#include "mote/draw_order.hpp"
#include "mote/manager.hpp"
#include "mote/texture_cache.hpp"
#include "sprite_sorter.hpp"
#include "sprites.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace mote {
namespace {

using detail::DrawSetup;
using detail::verticesPerQuad;

constexpr std::size_t spritesPerTask = 4096;
constexpr std::size_t mostInstancedFrames = BandJoint::noLink - BandJoint::firstLink;

bool overlapInPlane(const Bounds& a, const Bounds& b) {
    return a.max.x >= b.min.x && a.min.x <= b.max.x && a.max.y >= b.min.y && a.min.y <= b.max.y;
}

/// How much smaller to read a sheet's frames: one texel along each axis on which a neighbour could bleed in.
Vec2 trimOf(const Sheet& sheet, const TextureInfo& textureInfo) {
    const auto along = [&](int cells, float Vec2::* axis) {
        const bool isCut = cells > 1 || std::ranges::any_of(sheet.regions, [&](const Region& region) {
                               return region.size.*axis != textureInfo.size.*axis;
                           });
        return textureInfo.smooth && isCut ? 1.f : 0.f;
    };
    return {along(sheet.columns, &Vec2::x), along(sheet.rows, &Vec2::y)};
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

} // namespace

class DrawList::Builder {
public:
    explicit Builder(std::function<TextureInfo(const Texture&)> findTexture) : m_findTexture(std::move(findTexture)) {
        for (std::size_t disc = 0; disc < detail::discCount; ++disc) {
            m_frames.push_back(detail::discRegion(disc));
        }
    }

    void build(std::span<const Manager::Entry> entries, const Options& options, std::optional<int> layer = {}) {
        m_options = &options;
        m_cameraView.reset();
        m_used = m_instancesUsed = 0;
        m_runs.clear();
        m_frames.resize(detail::discCount);
        m_sheets.clear();
        m_jobs.clear();
        m_taskEnds.clear();
        m_spritesInTask = 0;
        for (const Manager::Entry& entry : entries) {
            detail::prefetchDrawing(entries.subspan(static_cast<std::size_t>(&entry - entries.data())));
            if (entry.layer != layer.value_or(entry.layer)) {
                continue;
            }
            // The next sample overwrites a sampled effect's particles, so they cannot wait for the executor.
            m_defers = options.executor != nullptr && entry.system != nullptr;
            forEachDrawn(
                entry.system != nullptr ? *entry.system : m_sampler.sample(*entry.sampled),
                [this](const ParticleSystem& system) { add(system); },
                [this](const ParticleSystem& system) { return isOutOfView(system); });
        }
        runJobs();
    }

    [[nodiscard]] std::span<const Vertex> vertices() const noexcept { return {m_vertices.data(), m_used}; }
    [[nodiscard]] Instances instances() const noexcept { return {{m_instances.data(), m_instancesUsed}, m_frames}; }
    [[nodiscard]] std::span<const Run> runs() const noexcept { return m_runs; }

private:
    /// A slice of sprites, left for the executor. The buffers may still move, so it holds an index into them.
    struct Job {
        DrawSetup setup;
        Particles particles;
        std::size_t slice;
        bool asInstances;
        std::size_t first;
    };

    /// Where in `m_frames` are the frames that a sheet makes of a texture of some size.
    struct SheetFrames {
        const Sheet* sheet;
        Vec2 size;
        Vec2 trim;
        std::size_t first;
    };

    const Transform& cameraView() {
        return m_cameraView ? *m_cameraView : m_cameraView.emplace(m_options->camera.view());
    }

    /// Goes by `Settings::bounds`, and only in 2D, where they need no projecting.
    [[nodiscard]] bool isOutOfView(const ParticleSystem& system) const {
        if (!m_options->view || !system.settings().bounds || system.is3d()) {
            return false;
        }
        const auto bounds = system.bounds();
        return bounds && !overlapInPlane(*bounds, *m_options->view);
    }

    /// Makes room for so many more quads, and returns where the first goes.
    detail::SpriteOutput reserve(bool asInstances, std::size_t quads) {
        if (asInstances) {
            detail::growTo(m_instances, m_instancesUsed + quads + 1);
        } else {
            detail::growTo(m_vertices, m_used + quads * verticesPerQuad + 1);
        }
        return outputAt(asInstances, asInstances ? m_instancesUsed : m_used);
    }

    /// Adds a sheet's frames unless a recent system has, as the plays of one effect do. Returns the index of the first.
    std::size_t addFrames(const Sheet& sheet, Vec2 size, Vec2 trim) {
        constexpr std::size_t recent = 32;
        for (const SheetFrames& known : std::span{m_sheets}.last(std::min(m_sheets.size(), recent))) {
            if (known.sheet == &sheet && known.size == size && known.trim == trim) {
                return known.first;
            }
        }
        const std::size_t first = m_frames.size();
        for (std::size_t frame = 0; frame < sheet.frameCount(); ++frame) {
            const Region whole = sheet.frame(frame, size);
            m_frames.push_back({{whole.position.x + trim.x / 2, whole.position.y + trim.y / 2},
                                {whole.size.x - trim.x, whole.size.y - trim.y}});
        }
        return m_sheets.emplace_back(&sheet, size, trim, first).first;
    }

    void add(const ParticleSystem& system) {
        const Particles particles = system.particles();
        const Slice uniforms = detail::storedSlice(particles, 0);
        const Texture& texture = uniforms.read(param::texture)[0];
        const TextureInfo textureInfo = m_findTexture && !texture.empty() ? m_findTexture(texture) : TextureInfo{};

        DrawSetup setup{.appearance = particles.appearance(),
                        .style = uniforms.read(param::style)[0],
                        .tolerance = m_options->tolerance > 0 ? m_options->tolerance : 0};
        const BlendMode blend = applyBlend(uniforms.read(param::blend)[0], textureInfo.premultiplied, setup);
        if (system.is3d()) {
            setup.camera = &m_options->camera;
            setup.appearance.transform = cameraView() * setup.appearance.transform;
        }
        std::size_t frameCount = detail::discCount;
        if (textureInfo.handle != nullptr) {
            const Sheet& sheet = uniforms.read(param::sheet)[0];
            setup.isDisc = false;
            setup.keepAspect = sheet.keepAspect;
            setup.trim = trimOf(sheet, textureInfo);
            setup.firstFrame = addFrames(sheet, textureInfo.size, setup.trim);
            frameCount = sheet.frameCount();
        }
        setup.frames = std::span{m_frames}.subspan(setup.firstFrame, frameCount);

        const bool asInstances = m_options->primitive == Primitive::instances && setup.style != Style::oriented &&
                                 setup.firstFrame + frameCount <= mostInstancedFrames;
        const std::size_t& used = asInstances ? m_instancesUsed : m_used;
        const std::size_t first = used;
        const Bounds* view = m_options->view && !system.settings().bounds ? &*m_options->view : nullptr;
        if (setup.isBand()) {
            addBands(setup, particles, asInstances, view);
        } else {
            addSprites(setup, particles, uniforms.read(param::sort)[0], asInstances, view);
        }
        extendRuns({first, used - first, textureInfo.handle, blend,
                    asInstances ? Primitive::instances : Primitive::triangles});
    }

    void extendRuns(const Run& run) {
        if (Run* last = m_runs.empty() ? nullptr : &m_runs.back(); last != nullptr && last->texture == run.texture &&
                                                                   last->primitive == run.primitive &&
                                                                   last->blend == run.blend) {
            last->count += run.count;
        } else if (run.count > 0) {
            m_runs.push_back(run);
        }
    }

    /// The index of the first slice with a sprite that may be in view, or the number of slices if there is none.
    static std::size_t firstSeenSlice(const DrawSetup& setup, const Particles& particles, const Bounds* view) {
        std::size_t index = 0;
        for (bool isSeen = view == nullptr; !isSeen && index < particles.sliceCount(); index += isSeen ? 0 : 1) {
            particles.visitSlice(
                index, [&](const Slice& slice) { isSeen = maySeeSprites(setup, columnsOf(setup, slice), *view); });
        }
        return index;
    }

    void addBands(const DrawSetup& setup, const Particles& particles, bool asInstances, const Bounds* view) {
        const std::size_t mostJoints = detail::mostBandJoints(setup.style, particles.size());
        detail::BandOutput output{reserve(asInstances, mostJoints).records, asInstances};
        m_bands.write(setup, particles, output);
        const auto keepIfSeen = [&](const auto& records, std::size_t& used) {
            const bool isSeen = view == nullptr || reachesInto(std::span{records}.subspan(used, output.written), *view);
            used += isSeen ? output.written : 0;
        };
        asInstances ? keepIfSeen(m_instances, m_instancesUsed) : keepIfSeen(m_vertices, m_used);
    }

    /// `first` is an index into the instances or the vertices.
    [[nodiscard]] detail::SpriteOutput outputAt(bool asInstances, std::size_t first) {
        return asInstances ? detail::SpriteOutput{&m_instances[first], detail::SpriteRecord::instance}
                           : detail::SpriteOutput{&m_vertices[first], detail::SpriteRecord::quad};
    }

    void addSprites(const DrawSetup& setup, const Particles& particles, Sort sort, bool asInstances,
                    const Bounds* view) {
        std::size_t& used = asInstances ? m_instancesUsed : m_used;
        const std::size_t each = asInstances ? 1 : verticesPerQuad;
        const std::size_t slices = particles.sliceCount();
        reserve(asInstances, particles.size());

        if (sort == Sort::oldestFirst && !m_defers) {
            for (std::size_t index = 0; index < slices; ++index) {
                particles.visitSlice(index, [&](const Slice& slice) {
                    const detail::DrawColumns columns = columnsOf(setup, slice);
                    if (view == nullptr || maySeeSprites(setup, columns, *view)) {
                        view = nullptr;
                        used += writeSprites(setup, columns, outputAt(asInstances, used)) * each;
                    }
                });
            }
        } else if (sort == Sort::oldestFirst) {
            for (std::size_t index = firstSeenSlice(setup, particles, view); index < slices; ++index) {
                const Slice slice = detail::storedSlice(particles, index);
                defer({setup, particles, index, asInstances, used}, slice.size());
                used += (slices == 1 ? particles.size() : detail::countLiving(slice)) * each;
            }
        } else if (firstSeenSlice(setup, particles, view) < slices) {
            detail::SpriteOutput output = outputAt(asInstances, std::exchange(used, used + particles.size() * each));
            output.sort = sort;
            m_sorter.write(setup, particles, output);
        }
    }

    void defer(const Job& job, std::size_t sprites) {
        m_jobs.push_back(job);
        if (m_spritesInTask += sprites; m_spritesInTask >= spritesPerTask) {
            m_taskEnds.push_back(m_jobs.size());
            m_spritesInTask = 0;
        }
    }

    void runJobs() {
        if (m_spritesInTask > 0) {
            m_taskEnds.push_back(m_jobs.size());
        }
        detail::runInParallel(m_options->executor, m_taskEnds.size(), [this](std::size_t task) {
            for (std::size_t index = task == 0 ? 0 : m_taskEnds[task - 1]; index < m_taskEnds[task]; ++index) {
                Job& job = m_jobs[index];
                job.setup.frames = std::span{m_frames}.subspan(job.setup.firstFrame, job.setup.frames.size());
                job.particles.visitSlice(job.slice, [&](const Slice& slice) {
                    writeSprites(job.setup, columnsOf(job.setup, slice), outputAt(job.asInstances, job.first));
                });
            }
        });
    }

    std::function<TextureInfo(const Texture&)> m_findTexture;
    std::vector<Vertex, detail::ColumnAllocator<Vertex>> m_vertices; ///< Only grows; `m_used` of them count.
    std::size_t m_used = 0;
    std::vector<SpriteInstance, detail::ColumnAllocator<SpriteInstance>> m_instances; ///< Only grows too.
    std::size_t m_instancesUsed = 0;
    std::vector<Run> m_runs;
    std::vector<Region> m_frames; ///< The discs come first.
    std::vector<SheetFrames> m_sheets;
    std::vector<Job> m_jobs;
    std::vector<std::size_t> m_taskEnds;
    std::size_t m_spritesInTask = 0;
    bool m_defers = false;
    detail::SpriteSorter m_sorter;
    detail::BandWriter m_bands;
    Sampler m_sampler;
    const Options* m_options = nullptr; ///< During a build.
    std::optional<Transform> m_cameraView;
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
