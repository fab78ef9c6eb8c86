#include "draw_setup.hpp"

namespace mote::detail {

BlendMode applyBlend(Blend blend, bool textureIsPremultiplied, DrawSetup& setup) {
    using enum Blend::Factor;
    setup.mixesAdditive = textureIsPremultiplied && (blend == Blend::normal || blend == Blend::additive);
    setup.premultiplyColor = blend.premultiplyColor;
    if (setup.mixesAdditive) {
        // Premultiplied colour with no alpha adds to the picture and hides none of it.
        setup.leastAdditive = blend == Blend::additive ? 1 : 0;
        return {one, oneMinusSrcAlpha, one, oneMinusSrcAlpha};
    }
    if (!textureIsPremultiplied && blend.premultiplyColor && blend.source == one) {
        // The GPU can multiply by alpha as it blends, for the texture and the colour at once.
        setup.premultiplyColor = false;
        return {srcAlpha, blend.destination, blend.destination == one ? zero : one, blend.destination};
    }
    return {blend.source, blend.destination, blend.source, blend.destination};
}

} // namespace mote::detail
