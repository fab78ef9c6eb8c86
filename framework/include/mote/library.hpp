#pragma once

#include "mote/effect.hpp"
#include "mote/import_options.hpp"
#include "mote/look.hpp"

#include <filesystem>
#include <functional>
#include <map>

#include <string>
#include <string_view>
#include <vector>

namespace mote {

class Library;

namespace detail {
class Loading;
}

/// An effect file on its way through a reader. A reader gets at other files through it, so that reloading knows of
/// them and the limits count them. Each of the functions throws `Error`.
struct Document {
    std::filesystem::path path;
    std::string_view bytes;
    const ImportOptions& options;
    const Library& library;
    Diagnostics& warnings;
    detail::Loading& loading; ///< Internal.

    [[nodiscard]] std::string readFile(const std::filesystem::path& file) const;
    [[nodiscard]] std::shared_ptr<const Image> loadImage(const std::filesystem::path& file) const;
    [[nodiscard]] std::shared_ptr<const Image> decodeImage(std::string_view imageFile) const;
    /// Refuses a file that comes to use itself.
    [[nodiscard]] Effect loadEffect(const std::filesystem::path& file, const ImportOptions& fileOptions = {}) const;
};

/// All that loading an effect needs: the types it may name, the formats, the presets, and the way to its files.
/// `mote::library()` is one with everything built in.
class Library {
public:
    /// Throws `Error` for a file that it cannot read. The diagnostics need not name the file.
    using Reader = std::function<Effect(const Document&)>;

    struct Preset {
        std::string description;
        std::function<Effect(const Library&)> make;
    };

    /// Knows `Range`, and reads files from disk.
    Library();

    /// Registers an effector, a shape or a distribution under `T::name`, which must be new among its kind.
    template <detail::IsPart T>
    void add() {
        if constexpr (detail::IsShape<T>) {
            addType(Shape{T{}});
        } else if constexpr (detail::IsDistribution<T>) {
            addType(Distribution{T{}});
        } else {
            addType(Effector{T{}});
        }
    }
    /// One of each registered type, with its default fields.
    [[nodiscard]] std::span<const Part> types() const noexcept { return m_types; }
    [[nodiscard]] const Part* findType(Part::Kind kind, std::string_view name) const noexcept;

    /// `extension` is in lower case, with its dot.
    void addReader(std::string extension, Reader reader);
    /// Whether it has a reader for the file's extension.
    [[nodiscard]] bool hasReaderFor(const std::filesystem::path& path) const;
    /// Reads a file with the reader for its extension, in any letter case. All or nothing: throws `Error`.
    [[nodiscard]] Effect load(const std::filesystem::path& path, const ImportOptions& options = {},
                              Diagnostics* warnings = nullptr) const;
    /// The same for the bytes of a file. `path` gives the format, and the folder of the files that it names.
    [[nodiscard]] Effect loadFromMemory(std::string_view bytes, const std::filesystem::path& path,
                                        const ImportOptions& options = {}, Diagnostics* warnings = nullptr) const;

    /// The texture's own image, or its file read and decoded. Throws `Error`.
    [[nodiscard]] std::shared_ptr<const Image> loadImage(const Texture& texture) const;

    /// The name must be new.
    void addPreset(const std::string& name, Preset preset);
    void addPreset(const std::string& name, const Effect& effect, std::string description = {});
    /// Throws `Error` with the nearest name.
    [[nodiscard]] Effect preset(std::string_view name) const;
    [[nodiscard]] const std::map<std::string, Preset, std::less<>>& presets() const noexcept { return m_presets; }

    /// Gives a file's bytes, or throws `Error`, as it should for more than `limit`. Replace it to load packed assets.
    std::function<std::string(const std::filesystem::path&, std::size_t limit)> readFile;
    /// Decodes an image file's bytes, or throws `Error`. Images cannot be loaded while it is empty.
    std::function<Image(std::string_view bytes)> decodeImage;
    /// Gives the bytes of a PNG file. If empty, effects with embedded images cannot be saved.
    std::function<std::string(const Image&)> encodePng;

private:
    friend class detail::Loading;

    void addType(Part part);

    std::vector<Part> m_types;
    std::map<std::string, Reader, std::less<>> m_readers;
    std::map<std::string, Preset, std::less<>> m_presets;
};

} // namespace mote
