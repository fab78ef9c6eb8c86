#include "mote/import.hpp"

namespace mote {

void addImporters(Library& library) {
    library.addReader(".pex", readPex);
}

} // namespace mote
