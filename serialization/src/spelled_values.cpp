#include "mote/detail/spelled_values.hpp"

#include "mote/detail/spelling.hpp"

namespace mote::detail {

std::optional<Numbers> readSpelledNumbers(std::string_view text) {
    if (const std::optional<Color> color = readHexColor(text)) {
        return *color;
    }
    return readNumber(text);
}

bool namesParameter(std::string_view text) {
    return !text.empty() && text.find_first_of("#+-.0123456789") != 0 && !readNumber(text);
}

std::optional<std::string> hexColor(Color color) {
    struct Bytes {
        std::uint8_t r, g, b, a;
        Bytes(std::uint8_t red, std::uint8_t green, std::uint8_t blue, std::uint8_t alpha)
            : r(red), g(green), b(blue), a(alpha) {}
    };
    const auto bytes = color.to<Bytes>();
    if (Color::from(bytes) != color) {
        return std::nullopt;
    }
    std::string text = "#";
    for (const unsigned byte : {bytes.r, bytes.g, bytes.b, bytes.a}) {
        constexpr std::string_view digits = "0123456789abcdef";
        text += {digits[byte >> 4U], digits[byte & 15U]};
    }
    return bytes.a == 255 ? text.substr(0, 7) : text;
}

} // namespace mote::detail
