#pragma once

#include "model/place.hpp"
#include "mote/detail/file_monitor.hpp"

namespace mote::editor {

/// A preset or a file, as one attempt to load it found it.
struct Source {
    std::filesystem::path file{}; ///< Empty for a preset, or for nothing.
    ImportOptions options{};
    std::optional<Effect> effect{};
    Diagnostics diagnostics{}; ///< The warnings, or the errors if there is no effect.
    std::string text{};        ///< The file's bytes.
    detail::FileWatch::Fingerprints files{};

    /// A name with no extension and no folder is a preset's. Throws `Error` only if there is no such preset or file.
    [[nodiscard]] static Source open(const Library& library, const std::string& nameOrPath,
                                     const ImportOptions& options);
    [[nodiscard]] static Source read(const Library& library, const std::filesystem::path& file,
                                     const ImportOptions& options);

    /// A preset's has no ties to files. Throws `Error` if there is no effect.
    [[nodiscard]] Definition draft() const;
    /// Whether the file is in Mote's own format, the only one that can be saved.
    [[nodiscard]] bool isEffectFile() const;
};

[[nodiscard]] bool hasEffectFileExtension(const std::filesystem::path& file);

} // namespace mote::editor
