#include "text_lines.hpp"

#include "mote/detail/spelling.hpp"

#include <algorithm>

namespace mote::detail {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

TextLines::TextLines(std::string_view text)
    : m_rest(withoutByteOrderMark(text)), m_end(text.find('\n') != std::string_view::npos ? '\n' : '\r') {
    requireUtf8(text);
}

std::optional<TextLine> TextLines::next() {
    while (!m_rest.empty()) {
        const std::size_t length = std::min(m_rest.find(m_end), m_rest.size());
        const TextLine line{trimmed(m_rest.substr(0, length)), ++m_number};
        m_rest.remove_prefix(std::min(length + 1, m_rest.size()));
        if (!line.text.empty()) {
            return line;
        }
    }
    return std::nullopt;
}

} // namespace mote::detail
