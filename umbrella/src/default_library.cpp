#include "mote/default_library.hpp"

#include "mote/effectors.hpp"

#ifdef MOTE_WITH_IMPORT
#include "mote/import.hpp"
#endif
#ifdef MOTE_WITH_SFML
#include "mote/sfml_images.hpp"
#endif

namespace mote {

Library standardLibrary() {
    Library standard;
    addBuiltInTypes(standard);
    addBuiltInPresets(standard);
    standard.addReader(".mote", readEffectFile);
#ifdef MOTE_WITH_IMPORT
    addImporters(standard);
#endif
#ifdef MOTE_WITH_SFML
    standard.decodeImage = decodeImage;
    standard.encodePng = encodePng;
#endif
    return standard;
}

Library& library() {
    static Library shared = standardLibrary();
    return shared;
}

Effect loadEffect(const std::filesystem::path& path, Diagnostics* warnings) {
    return library().load(path, warnings);
}

void saveEffect(const ParticleSystem& system, const std::filesystem::path& path) {
    saveEffect(system, path, library());
}

Effect preset(std::string_view name) {
    return library().preset(name);
}

} // namespace mote
