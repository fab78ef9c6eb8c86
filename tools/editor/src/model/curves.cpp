#include "model/curves.hpp"

#include <cmath>

namespace mote::editor {
namespace {

/// From `inQuad` on, the eases come in threes: in, out, and both.
Ease mirroredEase(Ease ease) {
    const int index = static_cast<int>(ease) - static_cast<int>(Ease::inQuad);
    return index < 0 || index % 3 == 2 ? ease : static_cast<Ease>(static_cast<int>(ease) + (index % 3 == 0 ? 1 : -1));
}

float tidy(float number) {
    return std::round(number * 1e4f) / 1e4f;
}

} // namespace

std::vector<NamedCurve> usualSlopes() {
    using enum Ease;
    return {{"Fall", {1, 0}},
            {"Fall late", {{0, 1, inCubic}, {1, 0}}},
            {"Rise", {0, 1}},
            {"Rise fast", {{0, 0, outCubic}, {1, 1}}},
            {"Rise and fall", {{0, 0, outSine}, {0.5f, 1, inSine}, {1, 0}}},
            {"Pop", {{0, 0, outCubic}, {0.2f, 1, inQuad}, {1, 0}}},
            {"Steps", {{0, 1, step}, {0.35f, 0.66f, step}, {0.7f, 0.33f}}}};
}

std::vector<NamedCurve> usualRamps() {
    const auto rgb = &Color::bytes;
    return {{"Fade out", {Color{}, Color{1, 1, 1, 0}}},
            {"Fire", {rgb(255, 244, 190, 255), rgb(255, 170, 40, 255), rgb(220, 60, 20, 255), rgb(60, 20, 20, 0)}},
            {"Magic", {rgb(150, 235, 255, 255), rgb(140, 90, 255, 255), rgb(255, 60, 170, 0)}},
            {"Smoke", {rgb(200, 200, 205, 0), rgb(140, 140, 148, 200), rgb(70, 70, 78, 0)}}};
}

std::vector<Key> mirrored(const std::vector<Key>& keys) {
    std::vector<Key> result;
    for (std::size_t index = keys.size(); index-- > 0;) {
        Key& key = result.emplace_back(Key{tidy(keys.front().at + keys.back().at - keys[index].at), keys[index].value});
        if (index == 0) {
            break;
        }
        const Key& stretch = keys[index - 1];
        key.ease = mirroredEase(stretch.ease);
        if (key.ease == Ease::bezier) {
            key.handle1 = {tidy(1 - stretch.handle2.x), tidy(1 - stretch.handle2.y)};
            key.handle2 = {tidy(1 - stretch.handle1.x), tidy(1 - stretch.handle1.y)};
        }
    }
    return result;
}

} // namespace mote::editor
