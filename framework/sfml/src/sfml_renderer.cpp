#include "mote/sfml_renderer.hpp"

#include "instance_shaders.hpp"
#include "material_painter.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "mote/library.hpp"
#include "mote/manager.hpp"
#include "mote/texture_cache.hpp"
#include "mote/vertex_batch.hpp"

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/System/Err.hpp>

#include <algorithm>
#include <cmath>
#include <ostream>
#include <utility>

namespace mote {
namespace {

/// What the target shows, in the coordinates that the states transform.
Bounds visibleArea(const sf::RenderTarget& target, const sf::RenderStates& states) {
    return detail::transformed(states.transform.getInverse() * target.getView().getInverseTransform(),
                               {{-1, -1}, {1, 1}});
}

/// Half the width of a pixel of the target, in the coordinates that the states transform.
float halfPixel(const sf::RenderTarget& target, const sf::RenderStates& states) {
    const sf::Transform toScreen = target.getView().getTransform() * states.transform;
    const float* matrix = toScreen.getMatrix();
    const Vec2 halfViewport = Vec2{detail::sizeOf(target.getViewport(target.getView()))} * 0.5f;
    // Where a unit along x and one along y go, in pixels. The sum is twice the most that any direction is stretched.
    const Vec2 x{matrix[0] * halfViewport.x, matrix[1] * halfViewport.y};
    const Vec2 y{matrix[4] * halfViewport.x, matrix[5] * halfViewport.y};
    return 1 / (std::hypot(x.x + y.y, x.y - y.x) + std::hypot(x.x - y.y, x.y + y.x));
}

/// Mote's shaders draw past SFML, so they cannot go with the game's, or with a mask on the colour.
bool allowsOwnShaders(const sf::RenderStates& states) {
    return states.shader == nullptr && detail::paintsColor(states);
}

/// Setting up an instanced call takes some fifty calls to the driver, which fewer particles do not earn back.
constexpr std::uint64_t fewestToInstance = 1000;

std::uint64_t livingOf(const ParticleSystem& system) {
    return system.counts().living;
}

/// It has no particles until it is drawn, so it counts as an effect of an ordinary size.
std::uint64_t livingOf(const SampledEffect& /*effect*/) {
    return 100;
}

/// It stops counting at `fewestToInstance`.
std::uint64_t livingOf(const Manager& manager, std::optional<int> layer = {}) {
    std::uint64_t living = 0;
    for (const Manager::Entry& entry : manager.playing()) {
        if (entry.layer == layer.value_or(entry.layer)) {
            living += entry.system != nullptr ? livingOf(*entry.system) : livingOf(*entry.sampled);
        }
        if (living >= fewestToInstance) {
            break;
        }
    }
    return living;
}

std::shared_ptr<const void> upload(const Image& pixels, bool wantsMipmaps) {
    auto texture = std::make_shared<sf::Texture>();
    if (!texture->loadFromImage(detail::toSfml(pixels))) {
        return nullptr;
    }
    texture->setSmooth(true);
    if (wantsMipmaps) {
        static_cast<void>(texture->generateMipmap()); // Without them, small discs only look rougher.
    }
    return texture;
}

/// Describes a texture of the game's. One that is null or has no pixels gives no handle.
TextureInfo describe(const sf::Texture* texture, bool premultiplied) {
    if (texture == nullptr || texture->getSize().x == 0) {
        return {};
    }
    return {texture, texture->getSize(), premultiplied, texture->isSmooth()};
}

} // namespace

struct SfmlRenderer::Implementation {
    using Parts = detail::MaterialPainter::Parts;

    Implementation() {
        textures.describeNative = [](const NativeTexture& native) { return describe(native.as<sf::Texture>(), false); };
        textures.warn = [](const std::string& message) { sf::err() << message << '\n' << std::flush; };
    }

    TextureCache textures{upload};
    VertexBatch whole{textures};
    VertexBatch sliced{textures}; ///< Its own, so that the game may draw whole layers between two slices.
    std::optional<detail::Destination> slicedFor;

    Camera camera;
    Executor* executor = nullptr;
    Statistics statistics;
    std::optional<bool> wantsInstances; ///< Empty until the game chooses.
    const Library* library = nullptr;   ///< For shaders. If null, they come from disk.
    bool hasWarnedOfDriver = false;

    // Each is made when first needed, since that opens a display.
    std::optional<detail::Device> lazyDevice;
    std::optional<detail::RecordDrawer> lazyDrawer;
    std::optional<detail::ShaderProgram> lazyInstancing;
    std::optional<detail::MaterialPainter> painter;

    detail::Device& device() { return lazyDevice ? *lazyDevice : lazyDevice.emplace(); }
    detail::RecordDrawer& drawer() { return lazyDrawer ? *lazyDrawer : lazyDrawer.emplace(device()); }
    detail::ShaderProgram& instancing() {
        namespace shaders = detail::shaders;
        return lazyInstancing ? *lazyInstancing
                              : lazyInstancing.emplace(
                                    device(), std::string{shaders::version} + shaders::expansion + shaders::plainVertex,
                                    std::string{shaders::version} + shaders::plainFragment, shaders::attributes);
    }

    template <class... Drawn>
    [[nodiscard]] bool usesInstances(sf::RenderTarget& target, const sf::RenderStates& states, const Drawn&... drawn) {
        return allowsOwnShaders(states) &&
               (wantsInstances ? *wantsInstances : livingOf(drawn...) >= fewestToInstance) &&
               device().hasInstancing() && (wantsInstances.has_value() || !device().isEmulated()) &&
               device().canShade(target) && instancing().isLinked();
    }

    [[nodiscard]] bool accepts(const detail::Destination& destination, const Material& material, Primitive primitive) {
        if (!device().hasShaders() && !std::exchange(hasWarnedOfDriver, true) && textures.warn) {
            textures.warn(
                "warning: drawing plain particles instead of materials: the graphics driver lacks OpenGL 2.1");
        }
        if (!allowsOwnShaders(destination.states) || !device().canShade(destination.target)) {
            return false;
        }
        if (!painter) {
            painter.emplace(device(), drawer(), textures, [this](const Shader& shader) {
                const std::filesystem::path path = detail::toPath(shader.path());
                return library != nullptr ? library->readFile(path, limits::shaderSize)
                                          : detail::readWholeFile(path, limits::shaderSize);
            });
        }
        return painter->accepts(material, primitive);
    }

    template <class Drawn, class... Layer>
    void draw(sf::RenderTarget& target, const Drawn& drawn, const sf::RenderStates& states, Layer... layer) {
        const detail::Destination destination = build(whole, target, drawn, states, layer...);
        submit(whole, destination, Parts::all);
    }

    void drawSlice(float top, float bottom) {
        sliced.slice(top, bottom);
        submit(sliced, *slicedFor, Parts::picture);
        if (const float end = slicedFor->view.max.y; painter && top <= end && end < bottom) {
            sliced.unslice();
            submit(sliced, *slicedFor, Parts::glow);
        }
    }

    template <class Drawn, class... Layer>
    detail::Destination build(VertexBatch& batch, sf::RenderTarget& target, const Drawn& drawn, sf::RenderStates states,
                              Layer... layer) {
        textures.releaseReplaced();
        detail::usePixelCoordinates(states);
        states.texture = nullptr;
        const detail::Destination destination{target, states, visibleArea(target, states),
                                              0.5f / halfPixel(target, states)};
        const Primitive primitive =
            usesInstances(target, states, drawn, layer...) ? Primitive::instances : Primitive::triangles;
        const auto acceptsMaterial = [&](const Material& material) {
            return accepts(destination, material, primitive);
        };
        // A shader may move the vertices, so it gets them all.
        const float tolerance = states.shader == nullptr ? 0.5f / destination.zoom : 0;
        batch.build(drawn, {camera, destination.view, executor, primitive, tolerance, std::ref(acceptsMaterial)},
                    layer...);
        return destination;
    }

    void submit(const VertexBatch& batch, const detail::Destination& destination, Parts parts) {
        if (painter) {
            painter->begin();
        }
        sf::RenderStates states = destination.states;
        for (std::size_t index = 0; index < batch.runs().size(); ++index) {
            const VertexBatch::Run& run = batch.runs()[index];
            states.texture = run.texture != nullptr ? run.texture : static_cast<const sf::Texture*>(textures.atlas());
            states.blendMode = run.blend;
            (run.primitive == Primitive::instances ? statistics.instances : statistics.vertices) +=
                parts != Parts::glow ? run.count : 0;
            if (const DrawList::Run& own = batch.list().runs()[index]; own.shading.material != nullptr) {
                painter->draw(destination, batch.list(), own, states, parts);
            } else if (parts != Parts::glow) {
                drawPlain(batch, destination.target, run, states);
            }
        }
        statistics.drawCalls += painter ? painter->finish(destination) : 0;
    }

    void drawPlain(const VertexBatch& batch, sf::RenderTarget& target, const VertexBatch::Run& run,
                   const sf::RenderStates& states) {
        if (run.primitive == Primitive::instances) {
            const auto [sprites, frames] = batch.instances();
            detail::RecordDrawer& records = drawer();
            detail::ActiveProgram program{instancing(), target, states};
            records.draw(program, {sprites.subspan(run.first, run.count), frames});
        } else {
            target.draw(&batch.vertices()[run.first], run.count, sf::PrimitiveType::Triangles, states);
        }
        ++statistics.drawCalls;
    }
};

SfmlRenderer::SfmlRenderer() : m_implementation(std::make_unique<Implementation>()) {}

SfmlRenderer::SfmlRenderer(const Library& library) : SfmlRenderer() {
    m_implementation->library = &library;
    setResolver([&library](const Texture& texture) { return ResolvedTexture{library.loadImage(texture)}; });
}

SfmlRenderer::SfmlRenderer(SfmlRenderer&&) noexcept = default;
SfmlRenderer& SfmlRenderer::operator=(SfmlRenderer&&) noexcept = default;
SfmlRenderer::~SfmlRenderer() = default;

void SfmlRenderer::draw(sf::RenderTarget& target, const ParticleSystem& system, const sf::RenderStates& states) {
    m_implementation->draw(target, system, states);
}

void SfmlRenderer::draw(sf::RenderTarget& target, const SampledEffect& effect, const sf::RenderStates& states) {
    m_implementation->draw(target, effect, states);
}

void SfmlRenderer::draw(sf::RenderTarget& target, const Manager& manager, const sf::RenderStates& states) {
    m_implementation->draw(target, manager, states);
}

void SfmlRenderer::drawLayer(sf::RenderTarget& target, const Manager& manager, int layer,
                             const sf::RenderStates& states) {
    m_implementation->draw(target, manager, states, layer);
}

SfmlRenderer::Slices SfmlRenderer::slices(sf::RenderTarget& target, const Manager& manager,
                                          const sf::RenderStates& states, std::optional<int> layer) {
    Implementation& own = *m_implementation;
    own.slicedFor.emplace(own.build(own.sliced, target, manager, states, layer));
    return Slices{own};
}

void SfmlRenderer::Slices::drawBetween(float top, float bottom) {
    if (top < bottom) {
        m_renderer->drawSlice(top, bottom);
        m_reached = bottom;
    }
}

void SfmlRenderer::setCamera(const Camera& camera) {
    static_cast<void>(camera.view());
    m_implementation->camera = camera;
}

void SfmlRenderer::setInstanced(bool instanced) noexcept {
    m_implementation->wantsInstances = instanced;
}

void SfmlRenderer::setExecutor(Executor* executor) noexcept {
    m_implementation->executor = executor;
}

void SfmlRenderer::setResolver(std::function<ResolvedTexture(const Texture&)> resolver) {
    m_implementation->textures.resolver = [resolve = std::move(resolver)](const Texture& texture) {
        const ResolvedTexture resolved = resolve ? resolve(texture) : ResolvedTexture{};
        return TextureCache::Resolved{resolved.image, describe(resolved.texture, resolved.premultiplied)};
    };
    forgetTextures();
}

void SfmlRenderer::setWarningHandler(std::function<void(const std::string&)> handler) {
    m_implementation->textures.warn = std::move(handler);
}

void SfmlRenderer::forgetTextures() {
    m_implementation->textures.clear();
    if (m_implementation->painter) {
        m_implementation->painter->forgetShaders();
    }
}

SfmlRenderer::Statistics SfmlRenderer::statistics() const noexcept {
    return m_implementation->statistics;
}

void SfmlRenderer::resetStatistics() noexcept {
    m_implementation->statistics = {};
}

} // namespace mote
