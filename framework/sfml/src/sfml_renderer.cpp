#include "mote/sfml_renderer.hpp"

#include "instancer.hpp"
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

namespace mote {
namespace {

/// What the target shows, in the coordinates that the states transform.
Bounds visibleArea(const sf::RenderTarget& target, const sf::RenderStates& states) {
    const sf::Transform fromScreen = states.transform.getInverse() * target.getView().getInverseTransform();
    const Vec3 first = fromScreen.transformPoint({1, 1});
    Bounds area{first, first};
    for (const sf::Vector2f corner : {sf::Vector2f{-1, 1}, sf::Vector2f{-1, -1}, sf::Vector2f{1, -1}}) {
        const sf::Vector2f point = fromScreen.transformPoint(corner);
        area = {{std::min(area.min.x, point.x), std::min(area.min.y, point.y)},
                {std::max(area.max.x, point.x), std::max(area.max.y, point.y)}};
    }
    return area;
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
    Implementation() {
        textures.describeNative = [](const NativeTexture& native) { return describe(native.as<sf::Texture>(), false); };
        textures.warn = [](const std::string& message) { sf::err() << message << '\n' << std::flush; };
    }

    TextureCache textures{upload};
    VertexBatch batch{textures};

    Camera camera;
    Executor* executor = nullptr;
    Statistics statistics;
    std::optional<bool> wantsInstances;         ///< Empty until the game chooses.
    std::optional<detail::Instancer> instancer; ///< Made when first needed, since that opens a display.

    template <class... Drawn>
    [[nodiscard]] bool usesInstances(sf::RenderTarget& target, const sf::RenderStates& states, const Drawn&... drawn) {
        if (states.shader != nullptr || !detail::paintsColor(states) ||
            !(wantsInstances ? *wantsInstances : livingOf(drawn...) >= fewestToInstance)) {
            return false;
        }
        const detail::Instancer& driver = instancer ? *instancer : instancer.emplace();
        return (wantsInstances.has_value() || !driver.isEmulated()) && driver.canDrawTo(target);
    }

    template <class Drawn, class... Layer>
    void draw(sf::RenderTarget& target, const Drawn& drawn, sf::RenderStates states, Layer... layer) {
        textures.releaseReplaced();
        detail::usePixelCoordinates(states);
        const bool instanced = usesInstances(target, states, drawn, layer...);
        // A shader may move the vertices, so it gets them all.
        const float tolerance = states.shader == nullptr ? halfPixel(target, states) : 0;
        batch.build(drawn,
                    {camera, visibleArea(target, states), executor,
                     instanced ? Primitive::instances : Primitive::triangles, tolerance},
                    layer...);
        for (const VertexBatch::Run& run : batch.runs()) {
            states.texture = run.texture != nullptr ? run.texture : static_cast<const sf::Texture*>(textures.discs());
            states.blendMode = run.blend;
            if (run.primitive == Primitive::instances) {
                const auto [sprites, frames] = batch.instances();
                instancer->draw(target, sprites.subspan(run.first, run.count), frames, states);
                statistics.instances += run.count;
            } else {
                target.draw(&batch.vertices()[run.first], run.count, sf::PrimitiveType::Triangles, states);
                statistics.vertices += run.count;
            }
            ++statistics.drawCalls;
        }
    }
};

SfmlRenderer::SfmlRenderer() : m_implementation(std::make_unique<Implementation>()) {}

SfmlRenderer::SfmlRenderer(const Library& library) : SfmlRenderer() {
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
}

SfmlRenderer::Statistics SfmlRenderer::statistics() const noexcept {
    return m_implementation->statistics;
}

void SfmlRenderer::resetStatistics() noexcept {
    m_implementation->statistics = {};
}

} // namespace mote
