#pragma once

#include "mote/detail/origin.hpp"
#include "mote/library.hpp"

namespace mote::detail {

/// One call of `Library::load`: the files that it has opened, and how much of the limits they have used.
class Loading {
public:
    explicit Loading(const Library& library) : m_library(library) {}

    [[nodiscard]] const Library& library() const noexcept { return m_library; }

    [[nodiscard]] Effect load(const std::filesystem::path& path, const ImportOptions& options);
    /// Runs the reader for the path's extension.
    [[nodiscard]] Effect read(std::string_view bytes, const std::filesystem::path& path, const ImportOptions& options);
    /// Hands over the warnings, and tells the outermost effect of all the files.
    [[nodiscard]] Effect finish(Effect effect, Diagnostics* warnings);

    [[nodiscard]] std::string readFile(const std::filesystem::path& path, bool isImage);
    [[nodiscard]] std::shared_ptr<const Image> loadImage(const std::filesystem::path& path);
    [[nodiscard]] std::shared_ptr<const Image> decodeImage(std::string_view bytes);

private:
    [[nodiscard]] const Library::Reader& readerFor(const std::filesystem::path& path) const;
    void checkNotOpen(const std::filesystem::path& path) const;

    const Library& m_library;
    std::vector<std::filesystem::path> m_open; ///< The outermost first.
    std::vector<Effect> m_effects;
    std::map<std::filesystem::path, std::shared_ptr<const Image>> m_images;
    FileVersions m_files;
    Diagnostics m_warnings;
    std::uint64_t m_fingerprint = 0;
    std::size_t m_bytes = 0;
    std::size_t m_pixels = 0;
};

} // namespace mote::detail
