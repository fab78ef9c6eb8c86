#pragma once

#include "mote/library.hpp"

#include <pugixml.hpp>

#include <optional>
#include <string>

namespace mote::detail {

/// The elements of a .pex file, found in any letter case.
class PexFields {
public:
    /// Throws `Error` unless the document is XML with a .pex file's root.
    explicit PexFields(const Document& document);

    /// Throws `Error` for a value that is not a finite number, and for a missing one that has no fallback.
    [[nodiscard]] float number(std::string_view element, std::string_view attribute = "value",
                               std::optional<float> fallback = {});
    [[nodiscard]] std::string text(std::string_view element, std::string_view attribute);

    [[nodiscard]] Diagnostic about(std::string_view element, std::string message) const;
    /// Warns of the elements that nothing has asked for.
    void warnOfUnknown(Diagnostics& warnings) const;
    /// Counts an element as known.
    void ignore(std::string_view element) { static_cast<void>(find(element)); }

private:
    [[nodiscard]] pugi::xml_node find(std::string_view element) const;
    [[nodiscard]] std::size_t lineAt(std::ptrdiff_t offset) const;

    std::string_view m_bytes;
    pugi::xml_document m_xml;
    bool m_isUtf8 = true;
    mutable std::vector<std::string_view> m_asked;
};

} // namespace mote::detail
