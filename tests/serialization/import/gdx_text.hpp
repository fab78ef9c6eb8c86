#pragma once

#include "support.hpp"

#include <sstream>

namespace mote::test {

/// The fixture with other lines in some sections. It is one particle at once and then ten a second, for a second, that
/// live for two and fly up at 100 px/s.
inline std::string gdxText(std::initializer_list<std::pair<std::string, std::string>> sections = {}) {
    std::string text = fixture("jet.p");
    for (const auto& [title, lines] : sections) {
        const std::size_t start = text.find("- " + title + " -\n") + title.size() + 5;
        text.replace(start, text.find("\n- ", start) - start, lines);
    }
    return text;
}

inline std::string ranged(float least, float greatest) {
    return "active: true\nlowMin: " + std::to_string(least) + "\nlowMax: " + std::to_string(greatest);
}

/// With evenly spaced keys.
inline std::string scaled(Vec2 low, Vec2 high, std::initializer_list<float> curve = {1}, bool isRelative = false) {
    std::ostringstream text;
    text << ranged(low.x, low.y) << "\nhighMin: " << high.x << "\nhighMax: " << high.y
         << "\nrelative: " << std::boolalpha << isRelative << "\nscalingCount: " << curve.size()
         << "\ntimelineCount: " << curve.size();
    for (std::size_t k = 0; k < curve.size(); ++k) {
        text << "\nscaling" << k << ": " << std::data(curve)[k] << "\ntimeline" << k << ": "
             << static_cast<double>(k) / std::max(1.0, static_cast<double>(curve.size() - 1));
    }
    return text.str();
}

inline std::string always(float value) {
    return scaled({}, {value, value});
}

inline std::string with(const std::string& option, const std::string& text) {
    return replaced(text, option + ": false", option + ": true");
}

} // namespace mote::test
