#include "material.hpp"

#include <array>

namespace mote::detail {

sf::BlendMode applyBlend(Blend blend, bool textureIsPremultiplied, Material& material) {
    using Factor = sf::BlendMode::Factor;
    constexpr std::array factors{Factor::Zero,     Factor::One,
                                 Factor::SrcColor, Factor::OneMinusSrcColor,
                                 Factor::DstColor, Factor::OneMinusDstColor,
                                 Factor::SrcAlpha, Factor::OneMinusSrcAlpha,
                                 Factor::DstAlpha, Factor::OneMinusDstAlpha};
    material.mixesAdditive = textureIsPremultiplied && (blend == Blend::normal || blend == Blend::additive);
    material.premultiplyColor = blend.premultiplyColor;
    if (material.mixesAdditive) {
        // Premultiplied colour with no alpha adds to the picture and hides none of it.
        material.additive = blend == Blend::additive ? 1 : 0;
        return {Factor::One, Factor::OneMinusSrcAlpha};
    }
    const Factor source = factors[static_cast<std::size_t>(blend.source)];
    const Factor destination = factors[static_cast<std::size_t>(blend.destination)];
    if (!textureIsPremultiplied && blend.premultiplyColor && source == Factor::One) {
        // The blend can do the multiplying, for the texture and the colour at once.
        material.premultiplyColor = false;
        const Factor alphaSource = destination == Factor::One ? Factor::Zero : Factor::One;
        return {Factor::SrcAlpha, destination, sf::BlendMode::Equation::Add,
                alphaSource,      destination, sf::BlendMode::Equation::Add};
    }
    return {source, destination};
}

} // namespace mote::detail
