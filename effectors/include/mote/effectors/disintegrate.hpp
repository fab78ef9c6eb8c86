#pragma once

#include "mote/effect.hpp"
#include "mote/ports.hpp"
#include "mote/texture.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace mote {

/// It sets each particle's position, colour and size, so that with the texture "mote:square" they start as the image.
/// Their heading, for `StartVelocity::alongShape`, is away from its middle. To take the image from an `sf::Sprite`, see
/// <mote/disintegration.hpp>.
struct Disintegrate {
    static constexpr auto name = "Disintegrate";
    static constexpr auto help =
        "Makes one particle for each pixel or block of an image, in its place and its colour, at time 0.";
    static constexpr Stepping stepping = Stepping::integral;
    static constexpr std::size_t mostBlocks = 1U << 20U;

    Texture image{}; ///< With its pixels, which loading an effect file reads in. With none, it emits nothing.
    std::optional<Region> region{}; ///< By default, all. A negative size mirrors it, as for an `sf::Sprite`.
    int block = 1;                  ///< The width of a particle, in the image's pixels. It has their mean colour.
    float pixelSize = 1;            ///< The size of one of those pixels.
    Vec2 pivot{0.5f, 0.5f};         ///< The emitter's place, from (0, 0) at the region's top left to (1, 1).
    float threshold = 0.05f;        ///< The least alpha that makes a particle.

    /// A particle as it starts.
    struct Piece {
        Vec2 position;
        Vec2 heading;
        Color color;
    };

    std::shared_ptr<const std::vector<Piece>> pieces{};
    Sets<Vec3> position = param::position;
    Sets<Vec3> heading = param::heading;
    Sets<Color> color = param::color;
    Sets<float> size = param::size;
    Reads<float> birthIndex = param::birthIndex;

    void describe(Fields& f);
    void prepare();
    void plan(Plan& plan) const;
    void beginStep(Step& step) const;
    void initialize(RawBatch& batch) const;
};

/// A copy of an effect in which each `Disintegrate` has that part of the image, and that pivot. Throws `Error` if it
/// has none. The copy does not reload with the effect's file.
[[nodiscard]] Effect disintegration(const Effect& effect, const Image& image, const Region& region,
                                    Vec2 pivot = {0.5f, 0.5f});

} // namespace mote
