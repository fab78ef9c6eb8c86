#include "model/source.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/detail/stand_ins.hpp"

namespace mote::editor {

Source Source::open(const Library& library, const std::string& nameOrPath, const ImportOptions& options) {
    if (tool::namesPreset(nameOrPath)) {
        return {.effect = library.preset(nameOrPath)};
    }
    Source source = read(library, detail::toPath(nameOrPath), options);
    if (source.files.at(detail::toUtf8(source.file)) == 0) {
        throw Error{source.diagnostics};
    }
    return source;
}

Source Source::read(const Library& library, const std::filesystem::path& file, const ImportOptions& options) {
    Source source{.file = file, .options = options, .files = {{detail::toUtf8(file), 0}}};
    try {
        source.text = library.readFile(file, limits::fileSize);
        source.files[detail::toUtf8(file)] = detail::fingerprintOf(source.text);
        source.effect = library.load(file, options, &source.diagnostics);
        for (const auto& [path, version] : detail::originOf(*source.effect)->files) {
            source.files.emplace(path, version.fingerprint);
        }
    } catch (const Error& error) {
        source.diagnostics = error.diagnostics();
        for (const Diagnostic& problem : source.diagnostics) {
            source.files.emplace(problem.file, std::nullopt);
        }
    }
    return source;
}

Definition Source::draft() const {
    if (!effect) {
        throw Error{diagnostics};
    }
    Definition result = effect->definition();
    if (file.empty()) {
        forEachSystem(result, [](Definition& system) { system.base.reset(); });
    }
    return result;
}

bool Source::isEffectFile() const {
    return hasEffectFileExtension(file);
}

bool hasEffectFileExtension(const std::filesystem::path& file) {
    return detail::equalsIgnoringCase(detail::toUtf8(file.extension()), ".mote");
}

} // namespace mote::editor
