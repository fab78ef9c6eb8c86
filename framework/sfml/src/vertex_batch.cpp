#include "mote/vertex_batch.hpp"

#include "bands.hpp"
#include "disc_atlas.hpp"
#include "mote/detail/parallel.hpp"
#include "mote/draw_order.hpp"
#include "mote/manager.hpp"
#include "sprite_sorter.hpp"
#include "sprites.hpp"

#include <SFML/Graphics/VertexArray.hpp>

#include <algorithm>

namespace mote {
namespace {

using detail::Material;
using detail::verticesPerQuad;

constexpr std::size_t spritesPerTask = 4096;

constexpr auto discFrames = [] {
    std::array<Region, detail::discCount> frames{};
    for (std::size_t disc = 0; disc < frames.size(); ++disc) {
        frames[disc] = detail::discRegion(disc);
    }
    return frames;
}();

bool overlapInPlane(const Bounds& a, const Bounds& b) {
    return a.max.x >= b.min.x && a.min.x <= b.max.x && a.max.y >= b.min.y && a.min.y <= b.max.y;
}

bool reachesInto(std::span<const sf::Vertex> vertices, const Bounds& view) {
    if (vertices.empty()) {
        return false;
    }
    const auto [left, right] = std::ranges::minmax(vertices, {}, [](const sf::Vertex& v) { return v.position.x; });
    const auto [top, bottom] = std::ranges::minmax(vertices, {}, [](const sf::Vertex& v) { return v.position.y; });
    return overlapInPlane({{left.position.x, top.position.y}, {right.position.x, bottom.position.y}}, view);
}

} // namespace

class VertexBatch::Builder {
public:
    explicit Builder(std::function<Surface(const Texture&)> lookUp) : m_lookUp(std::move(lookUp)) {}

    void build(std::span<const Manager::Entry> entries, const Options& options, std::optional<int> layer = {}) {
        m_options = &options;
        m_cameraView.reset();
        m_used = 0;
        m_runs.clear();
        m_frames.clear();
        m_jobs.clear();
        m_taskEnds.clear();
        m_spritesInTask = 0;
        for (const Manager::Entry& entry : entries) {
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

    [[nodiscard]] std::span<const sf::Vertex> vertices() const {
        return {m_used > 0 ? &m_vertices[0] : nullptr, m_used};
    }
    [[nodiscard]] std::span<const Run> runs() const noexcept { return m_runs; }

private:
    /// A slice of sprites, left for the executor.
    struct Job {
        Material material;
        std::size_t firstFrame; ///< `m_frames` may still move.
        Slice slice;
        std::size_t firstVertex;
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
        if (const std::size_t needed = m_used + count; needed >= m_vertices.getVertexCount()) {
            m_vertices.resize(needed + needed / 4 + 1024);
        }
        return &m_vertices[m_used];
    }

    void add(const ParticleSystem& system) {
        const Particles particles = system.particles();
        const Slice look = particles.slice(0);
        const Texture& texture = look.read(param::texture)[0];
        const Surface surface = m_lookUp && (!texture.name.empty() || texture.image) ? m_lookUp(texture) : Surface{};

        Material material{
            .appearance = particles.appearance(), .style = look.read(param::style)[0], .frames = discFrames};
        const sf::BlendMode blend = applyBlend(look.read(param::blend)[0], surface.premultiplied, material);
        if (system.is3d()) {
            material.camera = &m_options->camera;
            material.appearance.transform = cameraView() * material.appearance.transform;
        }
        const std::size_t firstFrame = m_frames.size();
        if (surface.texture != nullptr) {
            const Sheet& sheet = look.read(param::sheet)[0];
            for (std::size_t frame = 0; frame < sheet.frameCount(); ++frame) {
                m_frames.push_back(sheet.frame(frame, surface.size));
            }
            material.isDisc = false;
            material.keepAspect = sheet.keepAspect;
            material.frames = std::span{m_frames}.subspan(firstFrame);
        }

        const std::size_t first = m_used;
        const Bounds* view = m_options->view && !system.settings().bounds ? &*m_options->view : nullptr;
        if (material.style == Style::ribbon || material.style == Style::trail) {
            addBands(material, particles, view);
        } else if (view == nullptr || maySee(material, particles, *view)) {
            addSprites(material, firstFrame, particles, look.read(param::sort)[0]);
        }
        if (!m_runs.empty() && m_runs.back().texture == surface.texture && m_runs.back().blend == blend) {
            m_runs.back().count += m_used - first;
        } else if (m_used > first) {
            m_runs.push_back({first, m_used - first, surface.texture, blend});
        }
    }

    static bool maySee(const Material& material, const Particles& particles, const Bounds& view) {
        for (std::size_t index = 0; index < particles.sliceCount(); ++index) {
            if (maySeeSprites(material, particles.slice(index), view)) {
                return true;
            }
        }
        return false;
    }

    void addBands(const Material& material, const Particles& particles, const Bounds* view) {
        sf::Vertex* vertices = reserve(detail::mostBandVertices(material.style, particles.size()));
        const std::size_t count = writeBands(material, particles, vertices);
        m_used += view == nullptr || reachesInto({vertices, count}, *view) ? count : 0;
    }

    void addSprites(const Material& material, std::size_t firstFrame, const Particles& particles, Sort sort) {
        sf::Vertex* vertices = reserve(particles.size() * verticesPerQuad);
        if (sort != Sort::oldestFirst) {
            m_sorter.write(material, particles, sort, vertices);
            m_used += particles.size() * verticesPerQuad;
            return;
        }
        for (std::size_t index = 0; index < particles.sliceCount(); ++index) {
            const Slice slice = particles.slice(index);
            if (!m_defers) {
                m_used += writeSprites(material, slice, &m_vertices[m_used]) * verticesPerQuad;
                continue;
            }
            m_jobs.push_back({material, firstFrame, slice, m_used});
            m_used += detail::countLiving(slice) * verticesPerQuad;
            if (m_spritesInTask += slice.size(); m_spritesInTask >= spritesPerTask) {
                m_taskEnds.push_back(m_jobs.size());
                m_spritesInTask = 0;
            }
        }
    }

    void runJobs() {
        if (m_spritesInTask > 0) {
            m_taskEnds.push_back(m_jobs.size());
        }
        detail::runInParallel(m_options->executor, m_taskEnds.size(), [this](std::size_t task) {
            for (std::size_t index = task == 0 ? 0 : m_taskEnds[task - 1]; index < m_taskEnds[task]; ++index) {
                Job& job = m_jobs[index];
                if (!job.material.isDisc) {
                    job.material.frames = std::span{m_frames}.subspan(job.firstFrame, job.material.frames.size());
                }
                writeSprites(job.material, job.slice, &m_vertices[job.firstVertex]);
            }
        });
    }

    std::function<Surface(const Texture&)> m_lookUp;
    sf::VertexArray m_vertices{sf::PrimitiveType::Triangles}; ///< Only grows; `m_used` of them count.
    std::size_t m_used = 0;
    std::vector<Run> m_runs;
    std::vector<Region> m_frames;
    std::vector<Job> m_jobs;
    std::vector<std::size_t> m_taskEnds;
    std::size_t m_spritesInTask = 0;
    bool m_defers = false;
    detail::SpriteSorter m_sorter;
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

std::span<const VertexBatch::Run> VertexBatch::runs() const noexcept {
    return m_builder->runs();
}

} // namespace mote
