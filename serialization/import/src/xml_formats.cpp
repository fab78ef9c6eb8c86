// The two XML spellings of Particle Designer's settings.

#include "designer.hpp"
#include "mote/detail/spelling.hpp"
#include "readers.hpp"

#include <pugixml.hpp>

#include <algorithm>

namespace mote::detail {
namespace {

class XmlFile {
public:
    /// `format` completes "is XML, but not".
    XmlFile(std::string_view bytes, std::string_view rootName, const std::string& format) : m_bytes(bytes) {
        const pugi::xml_parse_result parsed =
            m_xml.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata);
        m_isUtf8 = parsed.encoding == pugi::encoding_utf8;
        if (!parsed) {
            const std::size_t line = lineAt(parsed.offset);
            const bool atEnd =
                parsed.status != pugi::status_no_document_element && line + 1 >= lineAt(std::ssize(bytes));
            throw Error{Diagnostic{
                .message = std::string{atEnd ? "the file is cut off, or not valid XML: " : "not valid XML: "} +
                           parsed.description(),
                .line = line}};
        }
        if (const pugi::xml_node second = root().next_sibling(); !second.empty()) {
            throw Error{Diagnostic{.message = "not valid XML: it has a second root element", .line = lineOf(second)}};
        }
        if (!equalsIgnoringCase(root().name(), rootName)) {
            throw Error{"is XML, but not " + format + ": its root is " + quote(root().name()) + ", not " +
                        quote(rootName)};
        }
    }

    [[nodiscard]] pugi::xml_node root() const { return m_xml.document_element(); }
    /// Ask in the order of the file.
    [[nodiscard]] std::size_t lineOf(pugi::xml_node node) { return lineAt(node.offset_debug()); }

private:
    std::size_t lineAt(std::ptrdiff_t offset) {
        for (; m_counted < std::min(offset, std::ssize(m_bytes)); ++m_counted) {
            m_line += m_bytes[static_cast<std::size_t>(m_counted)] == '\n' ? 1U : 0U;
        }
        return m_isUtf8 ? m_line : 0; // Offsets are into the text as converted.
    }

    std::string_view m_bytes;
    pugi::xml_document m_xml;
    bool m_isUtf8 = true;
    std::ptrdiff_t m_counted = 0;
    std::size_t m_line = 1;
};

/// The key that a property list has for an attribute: "gravityx", "startColorRed".
std::string plistKey(const std::string& element, const std::string& attribute) {
    if (equalsIgnoringCase(element, "texture")) {
        return equalsIgnoringCase(attribute, "data") ? "textureImageData" : "textureFile" + attribute;
    }
    return equalsIgnoringCase(attribute, "value") ? element : element + attribute;
}

bool isElement(pugi::xml_node node, std::string_view name) {
    return equalsIgnoringCase(node.name(), name);
}

} // namespace

Effect readPex(const SourceFile& source) {
    XmlFile xml{source.bytes, "particleEmitterConfig", "a .pex effect"};
    Properties properties{xml.lineOf(xml.root())};
    for (const pugi::xml_node node : xml.root().children()) {
        const std::string element{std::string_view{node.name()}.substr(0, 256)};
        if (node.type() == pugi::node_element && !node.text().empty()) {
            properties.add(element, node.text().get(), xml.lineOf(node));
        }
        for (const pugi::xml_attribute attribute : node.attributes()) {
            const std::string key = plistKey(element, attribute.name());
            properties.add(key, attribute.value(), xml.lineOf(node),
                           key == element ? key : element + ' ' + attribute.name());
        }
    }
    return designedEffect(source, properties, Runtime::starling);
}

Effect readPlist(const SourceFile& source) {
    if (source.bytes.starts_with("bplist")) {
        throw Error{"is a binary property list; make it XML with `plutil -convert xml1 FILE` on macOS, or with "
                    "`plistutil -i FILE -o NEW.plist` elsewhere"};
    }
    XmlFile xml{source.bytes, "plist", "a property list"};
    const pugi::xml_node dictionary =
        xml.root().find_child([](pugi::xml_node node) { return isElement(node, "dict"); });
    Properties properties{xml.lineOf(xml.root())};
    for (pugi::xml_node key = dictionary.first_child(); !key.empty(); key = key.next_sibling().next_sibling()) {
        const pugi::xml_node value = key.next_sibling();
        if (!isElement(key, "key") || value.empty() || isElement(value, "key")) {
            throw Error{
                Diagnostic{.message = "a dictionary must have one value after each <key>", .line = xml.lineOf(key)}};
        }
        const bool isFlag = isElement(value, "true") || isElement(value, "false");
        properties.assign(key.text().get(), isFlag ? value.name() : value.text().get(), xml.lineOf(value));
    }
    if (properties.has("frames")) {
        throw Error{"is a sprite sheet's property list, not a particle effect"};
    }
    if (!properties.has("maxParticles") && !properties.has("particleLifespan")) {
        throw Error{"is a property list, but not a particle effect: it has no maxParticles"};
    }
    return designedEffect(source, properties, Runtime::cocos);
}

} // namespace mote::detail
