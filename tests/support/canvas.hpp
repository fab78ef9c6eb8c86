#pragma once

#include "mote/detail/sfml_versions.hpp"
#include "mote/sfml_renderer.hpp"
#include "support.hpp"

namespace mote::test {

/// A render texture of 64 by 64 pixels whose pixels can be read.
class Canvas {
public:
    explicit Canvas(sf::Color background = sf::Color::Black) {
        if (!detail::create(target, {64, 64})) {
            throw Error{"no render texture"};
        }
        target.clear(background);
    }

    template <class Drawn>
    Canvas& draw(const Drawn& drawn, const sf::RenderStates& states = sf::RenderStates::Default) {
        renderer.draw(target, drawn, states);
        return *this;
    }

    [[nodiscard]] Image image() {
        target.display();
        return detail::fromSfml(target.getTexture().copyToImage());
    }

    /// Red, green, blue and alpha.
    [[nodiscard]] std::vector<float> at(std::size_t x, std::size_t y) {
        const Image pixels = image();
        const auto pixel = std::span{pixels.pixels}.subspan(4 * (64 * y + x), 4);
        return {pixel.begin(), pixel.end()};
    }

    [[nodiscard]] testing::AssertionResult shows(std::size_t x, std::size_t y, sf::Color color) {
        const std::array bytes{color.r, color.g, color.b, color.a};
        return areNear(at(x, y), {bytes.begin(), bytes.end()}, 1);
    }

    sf::RenderTexture target;
    SfmlRenderer renderer;
};

/// An image whose columns have these colours, each `repeat` pixels wide.
inline Texture stripes(std::initializer_list<sf::Color> colors, unsigned repeat = 1, unsigned height = 1) {
    auto image = std::make_shared<Image>(static_cast<unsigned>(colors.size()) * repeat, height);
    for (unsigned row = 0; row < height; ++row) {
        for (const sf::Color color : colors) {
            for (unsigned copy = 0; copy < repeat; ++copy) {
                image->pixels.insert(image->pixels.end(), {color.r, color.g, color.b, color.a});
            }
        }
    }
    return {.image = image};
}

/// One square of 20 pixels in the middle of a canvas.
inline ParticleSystem square(Color color, const Texture& texture = stripes({sf::Color::White})) {
    auto system = make({Burst{1}}, {.capacity = 8, .pose = {.position = {32, 32}}});
    system.set(param::size, 20);
    system.set(param::color, color);
    system.set(param::texture, texture);
    return system;
}

} // namespace mote::test
