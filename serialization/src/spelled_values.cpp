#include "mote/detail/spelled_values.hpp"

#include "mote/detail/spelling.hpp"

#include <charconv>

namespace mote::detail {

std::optional<Numbers> readSpelledNumbers(std::string_view text) {
    const char* end = text.data() + text.size();
    if (text.starts_with('#')) {
        std::uint32_t bits = 0;
        const std::size_t digits = text.size() - 1;
        if ((digits != 3 && digits != 4 && digits != 6 && digits != 8) ||
            std::from_chars(text.data() + 1, end, bits, 16).ptr != end) {
            return std::nullopt;
        }
        if (digits < 6) { // As in CSS, each digit stands for two.
            bits = ((bits & 0xf000U) << 12U | (bits & 0xf00U) << 8U | (bits & 0xf0U) << 4U | (bits & 0xfU)) * 0x11U;
        }
        bits = digits % 3 == 0 ? bits << 8U | 0xffU : bits;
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
