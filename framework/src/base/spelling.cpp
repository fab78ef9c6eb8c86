#include "mote/detail/spelling.hpp"

#include "mote/error.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <vector>

namespace mote::detail {
namespace {

constexpr std::size_t longestQuote = 200;

/// Insertions, deletions and substitutions.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t substituted = diagonal + (letter == to[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({substituted, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string lowerCase(std::string_view ascii) {
    std::string lower{ascii};
    std::ranges::transform(lower, lower.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    return lower;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return a.size() == b.size() && (a == b || lowerCase(a) == lowerCase(b));
}

std::optional<float> readNumber(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(" \t") + 1);
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t+")));
    float number = 0;
    // Apple's library has no std::from_chars for floats. What is out of range becomes 0 or infinity.
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    const bool isNumber = error != std::errc::invalid_argument && end == text.data() + text.size();
    return isNumber ? std::optional{number} : std::nullopt;
}

std::optional<Color> readHexColor(std::string_view text) {
    const char* end = text.data() + text.size();
    std::uint32_t bits = 0;
    const std::size_t digits = text.size() - 1;
    if (!text.starts_with('#') || (digits != 3 && digits != 4 && digits != 6 && digits != 8) ||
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

std::string quote(std::string_view text) {
    std::string shown{text.substr(0, longestQuote)};
    std::ranges::replace_if(shown, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, '?');
    return '"' + shown + (text.size() > longestQuote ? "...\"" : "\"");
}

void requireUtf8(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        throw Error{"the file is not UTF-8 text; if it is UTF-16, save it as UTF-8"};
    }
}

std::string_view withoutByteOrderMark(std::string_view utf8) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return utf8.substr(utf8.starts_with(mark) ? mark.size() : 0);
}

std::string spell(float number) {
    std::array<char, 32> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number).ptr};
}

std::string_view nearest(std::string_view misspelt, std::span<const std::string_view> candidates) {
    misspelt = misspelt.substr(0, longestQuote);
    std::string_view best;
    std::size_t least = std::max<std::size_t>(3, misspelt.size() / 2 + 1);
    for (const std::string_view candidate : candidates) {
        if (const std::size_t distance =
                editDistance(lowerCase(misspelt), lowerCase(candidate.substr(0, longestQuote)));
            distance < least) {
            least = distance;
            best = candidate;
        }
    }
    return best;
}

std::string suggest(std::string_view misspelt, std::span<const std::string_view> candidates) {
    const std::string_view best = nearest(misspelt, candidates);
    return best.empty() ? "" : "; did you mean " + quote(best) + "?";
}

} // namespace mote::detail
