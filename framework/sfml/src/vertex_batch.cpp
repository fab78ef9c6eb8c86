#include "mote/vertex_batch.hpp"

#include "bands.hpp"
#include "disc_atlas.hpp"
#include "mote/detail/column_allocator.hpp"
#include "mote/detail/drawing.hpp"
#include "mote/detail/parallel.hpp"
#include "mote/draw_order.hpp"
#include "mote/manager.hpp"
#include "sprite_sorter.hpp"
#include "sprites.hpp"

#include <algorithm>

namespace mote {
namespace {

using detail::Material;
using detail::Primitive;
using detail::SpriteInstance;
using detail::verticesPerQuad;

constexpr std::size_t spritesPerTask = 4096;
constexpr std::size_t mostInstancedFrames = 65536;

bool overlapInPlane(const Bounds& a, const Bounds& b) {
    return a.max.x >= b.min.x && a.min.x <= b.max.x && a.max.y >= b.min.y && a.min.y <= b.max.y;
}

/// A texel along each axis on which a sheet's frames can have neighbours.
Vec2 trimOf(const Sheet& sheet, const VertexBatch::Surface& surface) {
    const auto along = [&](int cells, float Vec2::* axis) {
        const bool isCut = cells > 1 || std::ranges::any_of(sheet.regions, [&](const Region& region) {
                               return region.size.*axis != surface.size.*axis;
                           });
        return surface.smooth && isCut ? 1.f : 0.f;
    };
    return {along(sheet.columns, &Vec2::x), along(sheet.rows, &Vec2::y)};
}

bool reachesInto(std::span<const sf::Vertex> vertices, const Bounds& view) {
    if (vertices.empty()) {
        return false;
    }
    const Vec3 first = Vec3::from(vertices[0].position);
    Bounds reach{first, first};
    // Most bands that are drawn are in view, which their first vertices show.
    return std::ranges::any_of(vertices, [&](const sf::Vertex& vertex) {
        const auto [x, y] = vertex.position;
        reach = {{std::min(reach.min.x, x), std::min(reach.min.y, y)},
                 {std::max(reach.max.x, x), std::max(reach.max.y, y)}};
        return overlapInPlane(reach, view);
    });
}

} // namespace

class VertexBatch::Builder {
public:
    explicit Builder(std::function<Surface(const Texture&)> lookUp) : m_lookUp(std::move(lookUp)) {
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
        m_cuts.clear();
        m_jobs.clear();
        m_taskEnds.clear();
        m_spritesInTask = 0;
        for (const Manager::Entry& entry : entries) {
            detail::prefetchDrawing(entries.subspan(static_cast<std::size_t>(&entry - entries.data())));
            if (entry.layer != layer.value_or(entry.layer)) {
                continue;
            }
            // A sample is gone by the next, so it cannot wait for the executor.
            m_defers = options.executor != nullptr && entry.system != nullptr;
            forEachDrawn(
                entry.system != nullptr ? *entry.system : m_sampler.sample(*entry.sampled),
                [this](const ParticleSystem& system) { add(system); },
                [this](const ParticleSystem& system) { return isOutOfView(system); });
        }
        runJobs();
    }

    [[nodiscard]] std::span<const sf::Vertex> vertices() const { return {m_vertices.data(), m_used}; }
    [[nodiscard]] detail::Instances instances() const noexcept {
        return {{m_instances.data(), m_instancesUsed}, m_frames};
    }
    [[nodiscard]] std::span<const Run> runs() const noexcept { return m_runs; }

private:
    /// A slice of sprites, left for the executor. The buffers may still move, so it holds places in them.
    struct Job {
        Material material;
        Particles particles;
        std::size_t slice;
        bool asInstances;
        std::size_t first;
    };

    /// The frames that a sheet makes of a texture of some size.
    struct Cut {
        const Sheet* sheet;
        Vec2 size;
        Vec2 trim;
        std::size_t first;
    };

    const Transform& cameraView() {
        return m_cameraView ? *m_cameraView : m_cameraView.emplace(m_options->camera.view());
    }

    /// By the bounds that it was given, which a camera would have to project.
    [[nodiscard]] bool isOutOfView(const ParticleSystem& system) const {
        if (!m_options->view || !system.settings().bounds || system.is3d()) {
            return false;
        }
        const auto bounds = system.bounds();
        return bounds && !overlapInPlane(*bounds, *m_options->view);
    }

    /// Room for `count` more vertices.
    sf::Vertex* reserve(std::size_t count) {
        detail::growTo(m_vertices, m_used + count + 1);
        return &m_vertices[m_used];
    }

    /// Returns where they begin. The plays of an effect share theirs.
    std::size_t addFrames(const Sheet& sheet, Vec2 size, Vec2 trim) {
        constexpr std::size_t recent = 32;
        for (const Cut& cut : std::span{m_cuts}.last(std::min(m_cuts.size(), recent))) {
            if (cut.sheet == &sheet && cut.size == size && cut.trim == trim) {
                return cut.first;
            }
        }
        const std::size_t first = m_frames.size();
        for (std::size_t frame = 0; frame < sheet.frameCount(); ++frame) {
            const Region whole = sheet.frame(frame, size);
            m_frames.push_back({{whole.position.x + trim.x / 2, whole.position.y + trim.y / 2},
                                {whole.size.x - trim.x, whole.size.y - trim.y}});
        }
        return m_cuts.emplace_back(&sheet, size, trim, first).first;
    }

    void add(const ParticleSystem& system) {
        const Particles particles = system.particles();
        const Slice look = detail::storedSlice(particles, 0);
        const Texture& texture = look.read(param::texture)[0];
        const Surface surface = m_lookUp && (!texture.name.empty() || texture.image) ? m_lookUp(texture) : Surface{};

        Material material{.appearance = particles.appearance(), .style = look.read(param::style)[0]};
        const sf::BlendMode blend = applyBlend(look.read(param::blend)[0], surface.premultiplied, material);
        if (system.is3d()) {
            material.camera = &m_options->camera;
            material.appearance.transform = cameraView() * material.appearance.transform;
        }
        std::size_t frameCount = detail::discCount;
        if (surface.texture != nullptr) {
            const Sheet& sheet = look.read(param::sheet)[0];
            material.isDisc = false;
            material.keepAspect = sheet.keepAspect;
            material.trim = trimOf(sheet, surface);
            material.firstFrame = addFrames(sheet, surface.size, material.trim);
            frameCount = sheet.frameCount();
        }
        material.frames = std::span{m_frames}.subspan(material.firstFrame, frameCount);

        const bool asInstances = m_options->primitive == Primitive::instances &&
                                 (material.style == Style::sprite || material.style == Style::facingVelocity) &&
                                 material.firstFrame + frameCount <= mostInstancedFrames;
        const std::size_t& used = asInstances ? m_instancesUsed : m_used;
        const std::size_t first = used;
        const Bounds* view = m_options->view && !system.settings().bounds ? &*m_options->view : nullptr;
        if (material.style == Style::ribbon || material.style == Style::trail) {
            addBands(material, particles, view);
        } else {
            addSprites(material, particles, look.read(param::sort)[0], asInstances, view);
        }
        extendRuns(
            {first, used - first, surface.texture, blend, asInstances ? Primitive::instances : Primitive::triangles});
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

    /// The slices before it are out of view. It is past the last if all are.
    static std::size_t firstSeenSlice(const Material& material, const Particles& particles, const Bounds* view) {
        std::size_t index = 0;
        for (bool isSeen = view == nullptr; !isSeen && index < particles.sliceCount(); index += isSeen ? 0 : 1) {
            particles.visitSlice(index, [&](const Slice& slice) { isSeen = maySeeSprites(material, slice, *view); });
        }
        return index;
    }

    void addBands(const Material& material, const Particles& particles, const Bounds* view) {
        sf::Vertex* vertices = reserve(detail::mostBandVertices(material.style, particles.size()));
        const std::size_t count = m_bands.write(material, particles, vertices);
        m_used += view == nullptr || reachesInto({vertices, count}, *view) ? count : 0;
    }

    [[nodiscard]] detail::SpriteOutput outputAt(bool asInstances, std::size_t first) {
        return {asInstances ? static_cast<void*>(&m_instances[first]) : &m_vertices[first], asInstances};
    }

    void addSprites(const Material& material, const Particles& particles, Sort sort, bool asInstances,
                    const Bounds* view) {
        std::size_t& used = asInstances ? m_instancesUsed : m_used;
        const std::size_t each = asInstances ? 1 : verticesPerQuad;
        const std::size_t slices = particles.sliceCount();
        if (asInstances) {
            detail::growTo(m_instances, used + particles.size() + 1);
        } else {
            reserve(particles.size() * each);
        }

        if (sort == Sort::oldestFirst && !m_defers) {
            for (std::size_t index = 0; index < slices; ++index) {
                particles.visitSlice(index, [&](const Slice& slice) {
                    if (view == nullptr || maySeeSprites(material, slice, *view)) {
                        view = nullptr;
                        used += writeSprites(material, slice, outputAt(asInstances, used)) * each;
                    }
                });
            }
        } else if (sort == Sort::oldestFirst) {
            for (std::size_t index = firstSeenSlice(material, particles, view); index < slices; ++index) {
                const Slice slice = detail::storedSlice(particles, index);
                defer({material, particles, index, asInstances, used}, slice.size());
                used += (slices == 1 ? particles.size() : detail::countLiving(slice)) * each;
            }
        } else if (firstSeenSlice(material, particles, view) < slices) {
            detail::SpriteOutput output = outputAt(asInstances, std::exchange(used, used + particles.size() * each));
            output.sort = sort;
            m_sorter.write(material, particles, output);
        }
    }

    void defer(const Job& job, std::size_t slots) {
        m_jobs.push_back(job);
        if (m_spritesInTask += slots; m_spritesInTask >= spritesPerTask) {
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
                job.material.frames = std::span{m_frames}.subspan(job.material.firstFrame, job.material.frames.size());
                job.particles.visitSlice(job.slice, [&](const Slice& slice) {
                    writeSprites(job.material, slice, outputAt(job.asInstances, job.first));
                });
            }
        });
    }

    std::function<Surface(const Texture&)> m_lookUp;
    std::vector<sf::Vertex, detail::ColumnAllocator<sf::Vertex>> m_vertices; ///< Only grows; `m_used` of them count.
    std::size_t m_used = 0;
    std::vector<SpriteInstance, detail::ColumnAllocator<SpriteInstance>> m_instances; ///< The same.
    std::size_t m_instancesUsed = 0;
    std::vector<Run> m_runs;
    std::vector<Region> m_frames; ///< The discs come first.
    std::vector<Cut> m_cuts;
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

VertexBatch::VertexBatch(std::function<Surface(const Texture&)> lookUp)
    : m_builder(std::make_unique<Builder>(std::move(lookUp))) {}
VertexBatch::VertexBatch(VertexBatch&&) noexcept = default;
VertexBatch& VertexBatch::operator=(VertexBatch&&) noexcept = default;
VertexBatch::~VertexBatch() = default;

void VertexBatch::build(const ParticleSystem& root, const Options& options) {
    m_builder->build(std::array{Manager::Entry{{}, 0, 0, &root, nullptr}}, options);
}

void VertexBatch::build(const SampledEffect& effect, const Options& options) {
    m_builder->build(std::array{Manager::Entry{{}, 0, 0, nullptr, &effect}}, options);
}

void VertexBatch::build(const Manager& manager, const Options& options, std::optional<int> layer) {
    Options threaded = options;
    threaded.executor = options.executor != nullptr ? options.executor : manager.executor();
    m_builder->build(manager.playing(), threaded, layer);
}

std::span<const sf::Vertex> VertexBatch::vertices() const {
    return m_builder->vertices();
}

detail::Instances VertexBatch::instances() const noexcept {
    return m_builder->instances();
}

std::span<const VertexBatch::Run> VertexBatch::runs() const noexcept {
    return m_builder->runs();
}

} // namespace mote
