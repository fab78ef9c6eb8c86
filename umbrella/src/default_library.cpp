#include "mote/default_library.hpp"

#include "mote/effectors.hpp"
#include "mote/images.hpp"

#ifdef MOTE_WITH_IMPORT
#include "mote/import.hpp"
#endif

namespace mote {

Library standardLibrary() {
    Library standard;
    addBuiltInTypes(standard);
    addBuiltInPresets(standard);
    standard.addReader(".mote", readEffectFile);
    standard.decodeImage = decodeImage;
    standard.encodePng = encodePng;
#ifdef MOTE_WITH_IMPORT
    addImporters(standard);
#endif

    return standard;
}

Library& library() {
    static Library shared = standardLibrary();
    return shared;
}

Effect loadEffect(const std::filesystem::path& path, Diagnostics* warnings) {
    return library().load(path, {}, warnings);
}

Effect loadEffect(const std::filesystem::path& path, const ImportOptions& options, Diagnostics* warnings) {
    return library().load(path, options, warnings);
}

Reloader hotReload(Manager& manager) {
    return {manager, library()};
}

void saveEffect(const Definition& definition, const std::filesystem::path& path) {
    saveEffect(definition, path, library());
}

void saveEffect(const ParticleSystem& system, const std::filesystem::path& path) {
    saveEffect(system, path, library());
}

Effect preset(std::string_view name) {
    return library().preset(name);
}

} // namespace mote
