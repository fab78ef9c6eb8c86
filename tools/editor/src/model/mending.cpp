#include "model/mending.hpp"

#include <algorithm>

namespace mote::editor {

Mending::Mending(const Library& library, const Source& source)
    : m_library(&library), m_file(source.file), m_options(source.options),
      m_hasCarriageReturns(source.text.find("\r\n") != std::string::npos), m_original(source.text),
      m_errors(source.diagnostics) {
    if (m_hasCarriageReturns) {
        std::erase(m_original, '\r');
    }
    m_text = m_original;
}

void Mending::setText(std::string text) {
    m_text = std::move(text);
    try {
        Diagnostics warnings;
        static_cast<void>(m_library->loadFromMemory(m_text, m_file, m_options, &warnings));
        m_errors.clear();
    } catch (const Error& error) {
        m_errors = error.diagnostics();
    }
}

std::string Mending::bytes() const {
    std::string bytes;
    for (const char letter : m_text) {
        bytes += letter == '\n' && m_hasCarriageReturns ? "\r\n" : std::string{letter};
    }
    return bytes;
}

} // namespace mote::editor
