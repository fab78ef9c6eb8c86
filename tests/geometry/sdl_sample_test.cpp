// The SDL sample's back end must draw what the SFML renderer draws.

#define SDL_MAIN_HANDLED
#include "sdl_back_end.hpp"

#include "canvas.hpp"
#include "mote/default_library.hpp"
#include "scenes.hpp"

#include <cmath>

namespace mote::test {
namespace {

constexpr int side = 256;
const std::array backgrounds{sf::Color{12, 14, 22}, sf::Color{235, 230, 220}};

Image drawnWithSfml(const ParticleSystem& system, sf::Color background) {
    sf::RenderTexture target;
    if (!detail::create(target, {side, side})) {
        throw Error{"no render texture"};
    }
    target.clear(background);
    SfmlRenderer renderer;
    renderer.draw(target, system);
    target.display();
    return detail::fromSfml(target.getTexture().copyToImage());
}

/// Each library's OpenGL context is gone before the other makes one, since both remember which is current.
Image drawnWithSdl(const ParticleSystem& system, sf::Color background) {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (SDL_CreateWindowAndRenderer(side, side, SDL_WINDOW_HIDDEN, &window, &renderer) != 0) {
        throw Error{SDL_GetError()};
    }
    SDL_SetRenderTarget(renderer,
                        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, side, side));
    SDL_SetRenderDrawColor(renderer, background.r, background.g, background.b, background.a);
    SDL_RenderClear(renderer);
    SdlBackEnd{renderer}.draw(system);
    Image image = plainImage(side, side);
    EXPECT_EQ(SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, image.pixels.data(), 4 * side), 0);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    return image;
}

/// The root of the sum of the squared differences between two pictures' bytes.
double distance(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t index = 0; index < a.pixels.size(); ++index) {
        const int difference = a.pixels[index] - b.pixels[index];
        sum += difference * difference;
    }
    return std::sqrt(sum);
}

/// How far SDL's picture is from SFML's, where 1 is as far as the bare background is.
double relativeError(const Image& sdl, const Image& sfml, sf::Color background) {
    const Image bare = plainImage(side, side, {background.r, background.g, background.b, background.a});
    return distance(sdl, sfml) / distance(bare, sfml);
}

double relativeError(const ParticleSystem& system, sf::Color background) {
    const Image sdl = drawnWithSdl(system, background);
    return relativeError(sdl, drawnWithSfml(system, background), background);
}

/// SDL's back end draws every material plain.
void removeMaterials(ParticleSystem& system) {
    system.set(param::material, Material{});
    for (std::size_t index = 0; index < system.childCount(); ++index) {
        removeMaterials(system.childAt(index));
    }
}

/// SDL stays connected throughout, because a virtual X server restarts whenever its last client leaves.
class SdlSample : public testing::Test {
protected:
    static void SetUpTestSuite() { // NOLINT(readability-identifier-naming)
        SDL_SetMainReady();
        ASSERT_EQ(SDL_Init(SDL_INIT_VIDEO), 0) << SDL_GetError();
    }
    static void TearDownTestSuite() { SDL_Quit(); } // NOLINT(readability-identifier-naming)
};

/// Neither library makes mipmaps of an effect's texture, so only rounding may differ. On Mesa that is under 0.0002.
constexpr double textureTolerance = 0.002;
/// SDL has no mipmaps, so the edges of small discs are sharper than SFML's. On Mesa that is 0.005 to 0.033.
constexpr double discTolerance = 0.06;

TEST_F(SdlSample, DrawsTexturesAsSfmlDoesInEveryBlendAndAsRibbons) {
    auto system = fountain(60);
    system.teleportTo({.position = {128, 150}, .scale = 1.5f});
    system.set(param::texture, stripes({sf::Color::White, {0, 255, 255, 128}, {255, 0, 255, 0}}, 4, 6));
    run(system, 1);
    for (const sf::Color background : backgrounds) {
        for (const Blend blend : {Blend::normal, Blend::additive, Blend::multiply, Blend::screen}) {
            system.set(param::blend, blend);
            system.set(param::style, blend == Blend::screen ? Style::ribbon : Style::sprite);
            EXPECT_LT(relativeError(system, background), textureTolerance);
        }
    }
}

TEST_F(SdlSample, DrawsDiscsAsSfmlDoesButForMipmaps) {
    for (const char* name : {"campfire", "explosion"}) {
        ParticleSystem system{preset(name)};
        system.teleportTo({.position = {128, 170}});
        run(system, 0.2);
        ParticleSystem plain = system.clone();
        removeMaterials(plain);
        for (const sf::Color background : backgrounds) {
            const Image sfml = drawnWithSfml(plain, background);
            EXPECT_LT(relativeError(drawnWithSdl(system, background), sfml, background), discTolerance) << name;

            ParticleSystem later = system.clone();
            later.update(1.0 / 30);
            EXPECT_GT(relativeError(drawnWithSdl(later, background), sfml, background), discTolerance)
                << "the tolerance is too wide to tell one frame of " << name << " from the next, at 30 Hz";
        }
    }
}

} // namespace
} // namespace mote::test
