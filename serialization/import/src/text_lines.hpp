#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace mote::detail {

[[nodiscard]] std::string_view trimmed(std::string_view text);

struct TextLine {
    std::string_view text; ///< Without the space around it.
    std::size_t number;
};

/// Goes through the lines of a text that are not empty, whatever its line ends.
class TextLines {
public:
    /// Throws `Error` for UTF-16, and for other bytes that are no text.
    explicit TextLines(std::string_view text);

    [[nodiscard]] std::optional<TextLine> next();

private:
    std::string_view m_rest;
    char m_end;
    std::size_t m_number = 0;
};

} // namespace mote::detail
