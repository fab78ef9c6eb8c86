#include "spelled_values.hpp"

#include "mote/detail/spelling.hpp"

#include <charconv>

namespace mote::detail {

std::optional<Numbers> readSpelledNumbers(std::string_view text) {
    const char* end = text.data() + text.size();
    if (text.starts_with('#')) {
        std::uint32_t bits = 0;
        if ((text.size() != 7 && text.size() != 9) || std::from_chars(text.data() + 1, end, bits, 16).ptr != end) {
            return std::nullopt;
        }
        bits = text.size() == 7 ? bits << 8U | 0xffU : bits;
        const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
        return Color::bytes(byte(24), byte(16), byte(8), byte(0));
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
