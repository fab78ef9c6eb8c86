#pragma once

#include <algorithm>
#include <string_view>

/// Where the tokens of a JSON text with comments begin and end. They stop at the end of any text, valid or not.
namespace mote::detail {

/// Past any white space and comments from `offset` on.
[[nodiscard]] inline std::size_t skipTrivia(std::string_view text, std::size_t offset) {
    while ((offset = text.find_first_not_of(" \t\r\n", offset)) < text.size()) {
        const std::string_view start = text.substr(offset, 2);
        if (start == "//") {
            offset = text.find_first_of("\r\n", offset);
        } else if (start == "/*") {
            offset = std::min(text.find("*/", offset + 2), text.size()) + 2;
        } else {
            return offset;
        }
    }
    return text.size();
}

/// Past the string, the word or the punctuation mark at `offset`, which is within the text.
[[nodiscard]] inline std::size_t skipToken(std::string_view text, std::size_t offset) {
    if (text[offset] == '"') {
        while ((offset = text.find_first_of("\"\\", offset + 1)) < text.size() && text[offset] == '\\') {
            ++offset;
        }
        return std::min(offset, text.size() - 1) + 1;
    }
    return std::clamp(text.find_first_of("{}[],:\"/ \t\r\n", offset), offset + 1, text.size());
}

} // namespace mote::detail
