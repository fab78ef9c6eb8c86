#include "mote/import.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/names.hpp"
#include "mote/detail/spelling.hpp"
#include "readers.hpp"
#include "tiff.hpp"

namespace mote {

std::string detail::nameOf(const SourceFile& source) {
    return nameFrom(toUtf8(source.path.stem()));
}

float detail::ySign(const SourceFile& source, YAxis usual) {
    return source.options.yAxis.value_or(usual) == YAxis::down ? 1 : -1;
}

void addImporters(Library& library) {
    library.addReader(".pex", detail::readPex);
    library.addReader(".plist", detail::readPlist);
    for (const char* extension : {".p", ".party", ".pfx"}) {
        library.addReader(extension, detail::readGdx);
    }
    library.addReader(".json", detail::readPixi);

    library.decodeImage = [others = std::move(library.decodeImage)](std::string_view bytes) {
        return detail::isTiff(bytes) || !others ? detail::decodeTiff(bytes) : others(bytes);
    };
}

} // namespace mote
