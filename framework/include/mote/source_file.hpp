#pragma once

#include "mote/effect.hpp"
#include "mote/import_options.hpp"
#include "mote/texture.hpp"

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace mote {

class Library;

namespace detail {
class Loading;
} // namespace detail

/// The file that a `Library::Reader` is given, for the length of the call. A reader gets at other files through it, so
/// that reloading knows of them and the limits count them. Each of the functions throws `Error`.
class SourceFile {
public:
    [[nodiscard]] std::string readFile(const std::filesystem::path& file) const;
    [[nodiscard]] std::shared_ptr<const Image> loadImage(const std::filesystem::path& file) const;
    [[nodiscard]] std::shared_ptr<const Image> decodeImage(std::string_view imageFile) const;
    /// Refuses a file that comes to use itself.
    [[nodiscard]] Effect loadEffect(const std::filesystem::path& file, const ImportOptions& fileOptions = {}) const;

    const std::filesystem::path& path;
    std::string_view bytes;
    const ImportOptions& options;
    const Library& library;
    Diagnostics& warnings; ///< For the reader to add to.

private:
    friend class detail::Loading;

    SourceFile(detail::Loading& loading, const std::filesystem::path& file, std::string_view contents,
               const ImportOptions& fileOptions, Diagnostics& fileWarnings);

    detail::Loading& m_loading;
};

} // namespace mote
