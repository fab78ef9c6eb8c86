#include "pex_fields.hpp"

#include "mote/detail/spelling.hpp"
#include "mote/limits.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

pugi::xml_attribute attributeOf(pugi::xml_node node, std::string_view name) {
    return node.find_attribute([&](pugi::xml_attribute each) { return equalsIgnoringCase(each.name(), name); });
}

} // namespace

PexFields::PexFields(const Document& document) : m_bytes(document.bytes) {
    const pugi::xml_parse_result parsed = m_xml.load_buffer(m_bytes.data(), m_bytes.size());
    m_isUtf8 = parsed.encoding == pugi::encoding_utf8;
    if (!parsed) {
        const bool atEnd = parsed.status != pugi::status_no_document_element &&
                           lineAt(parsed.offset) + 1 >= lineAt(std::ssize(m_bytes));
        throw Error{
            Diagnostic{.message = std::string{atEnd ? "the file is cut off, or not valid XML: " : "not valid XML: "} +
                                  parsed.description(),
                       .line = lineAt(parsed.offset)}};
    }
    if (const std::string_view root = m_xml.document_element().name();
        !equalsIgnoringCase(root, "particleEmitterConfig")) {
        throw Error{"is XML, but not a .pex effect: its root is " + quote(root) + ", not \"particleEmitterConfig\""};
    }
}

std::size_t PexFields::lineAt(std::ptrdiff_t offset) const {
    if (!m_isUtf8 || offset < 0) {
        return 0;
    }
    return 1 + static_cast<std::size_t>(std::ranges::count(m_bytes.substr(0, static_cast<std::size_t>(offset)), '\n'));
}

pugi::xml_node PexFields::find(std::string_view element) const {
    m_asked.push_back(element);
    pugi::xml_node found;
    for (const pugi::xml_node node : m_xml.document_element().children()) {
        if (equalsIgnoringCase(node.name(), element) && !std::exchange(found, node).empty()) {
            throw Error{
                Diagnostic{.message = std::string{element} + " is given twice", .line = lineAt(node.offset_debug())}};
        }
    }
    return found;
}

Diagnostic PexFields::about(std::string_view element, std::string message) const {
    const pugi::xml_node node = find(element);
    return {.message = std::move(message),
            .line = lineAt((node.empty() ? m_xml.document_element() : node).offset_debug())};
}

std::string PexFields::text(std::string_view element, std::string_view attribute) {
    return attributeOf(find(element), attribute).value();
}

float PexFields::number(std::string_view element, std::string_view attribute, std::optional<float> fallback) {
    const pugi::xml_node node = find(element);
    const std::string name{element};
    if (node.empty() && fallback) {
        return *fallback;
    }
    if (node.empty()) {
        std::vector<std::string_view> present;
        for (const pugi::xml_node each : m_xml.document_element().children()) {
            if (const std::string_view other = each.name();
                other.size() < element.size() + 3 && other.size() + 3 > element.size()) {
                present.push_back(other);
            }
        }
        const std::string_view similar = nearest(element, present);
        throw Error{
            about(similar.empty() ? element : similar,
                  name + " is missing" + (similar.empty() ? "" : "; is " + quote(similar) + " a misspelling of it?"))};
    }
    const pugi::xml_attribute given = attributeOf(node, attribute);
    if (given.empty()) {
        throw Error{about(element, name + " has no " + quote(attribute))};
    }
    const auto value = readNumber(given.value());
    if (!value || !(std::abs(*value) <= limits::magnitude)) {
        const bool hasComma = std::string_view{given.value()}.find(',') != std::string_view::npos;
        throw Error{about(element, name + " must be a number within " + spell(limits::magnitude) + " of 0, not " +
                                       quote(given.value()) +
                                       (hasComma ? "; write a decimal point, and no commas" : ""))};
    }
    return *value;
}

void PexFields::warnOfUnknown(Diagnostics& warnings) const {
    for (const pugi::xml_node node : m_xml.document_element().children()) {
        const bool isKnown =
            std::ranges::any_of(m_asked, [&](std::string_view name) { return equalsIgnoringCase(node.name(), name); });
        if (node.type() == pugi::node_element && !isKnown && warnings.size() < 100) {
            warnings.push_back(
                {.message = "ignoring the unknown element " + quote(node.name()) + suggest(node.name(), m_asked),
                 .line = lineAt(node.offset_debug()),
                 .severity = Diagnostic::Severity::warning});
        }
    }
}

} // namespace mote::detail
