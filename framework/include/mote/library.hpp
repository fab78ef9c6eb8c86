#pragma once

#include "mote/particle_system.hpp"
#include "mote/source_file.hpp"

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

/// All that loading an effect needs: the types it may name, the formats, the presets, and how its files are read.
/// `mote::library()` is one with everything built in.
class Library {
public:
    /// Throws `Error` for a file that it cannot read. The diagnostics need not name the file.
    using Reader = std::function<Effect(const SourceFile&)>;

    struct Preset {
        std::string description;
        std::function<Effect(const Library&)> make;
        bool givesWay = false; ///< Another of its name replaces it, whichever is added first. The built-in ones do.
    };

    /// Knows `Range`, and reads files from disk.
    Library();

    /// Registers an effector, a shape or a distribution under `T::name`, which must be new among its kind.
    template <PartType T>
    void add() {
        constexpr bool hasDefault = requires { T{}; };
        static_assert(hasDefault || std::is_abstract_v<T>, "files start from a default: write a default constructor");
        static_assert(!std::is_abstract_v<T>, "override place(mote::Batch&, const mote::Placement&) const in a shape, "
                                              "or sample(mote::Batch&, const mote::Samples&) const and extent() const");
        if constexpr (!hasDefault) {
            return;
        } else if constexpr (ShapeType<T>) {
            addType(Shape{T{}});
        } else if constexpr (DistributionType<T>) {
            addType(Distribution{T{}});
        } else {
            addType(Effector{T{}});
        }
    }
    /// Registers a built-in type that gives way to a game's own of its name, whichever is added first. Files can always
    /// name it with `builtInPrefix` in front.
    void addYielding(Part type);
    static constexpr std::string_view builtInPrefix = "mote.";
    /// A copy in which the types that have given way have their names back. Built-in presets are read with it.
    [[nodiscard]] Library withBuiltInNames() const;
    /// One of each registered type, with its default fields.
    [[nodiscard]] std::span<const Part> types() const noexcept { return m_types; }
    [[nodiscard]] const Part* findType(Part::Kind kind, std::string_view name) const noexcept;

    /// `extension` is in lower case, with its dot.
    void addReader(std::string extension, Reader reader);
    /// Whether it has a reader for the file's extension.
    [[nodiscard]] bool hasReaderFor(const std::filesystem::path& path) const;
    /// Reads a file with the reader for its extension, in any letter case. All or nothing: throws `Error`.
    /// Warnings are added to `warnings`, or else go to `warn`.
    [[nodiscard]] Effect load(const std::filesystem::path& path, const ImportOptions& options = {},
                              Diagnostics* warnings = nullptr) const;
    /// Reads a file's bytes as `load` does. `path` gives the format, and the folder of the files that it names.
    [[nodiscard]] Effect loadFromMemory(std::string_view bytes, const std::filesystem::path& path,
                                        const ImportOptions& options = {}, Diagnostics* warnings = nullptr) const;

    /// The texture's own image, a built-in sprite, or its file read and decoded. Throws `Error`.
    [[nodiscard]] std::shared_ptr<const Image> loadImage(const Texture& texture) const;

    /// The name must be new, or that of a preset that gives way.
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
    /// Hears the warnings that no caller has asked for. By default it writes each as a line to `std::cerr`.
    std::function<void(const Diagnostic&)> warn;
    /// Passes each to `warn`, unless that is empty.
    void report(const Diagnostics& warnings) const;

private:
    friend class detail::Loading;

    void addType(Part part);

    std::vector<Part> m_types;
    std::vector<Part> m_yieldingTypes; ///< Each is in `m_types` too, unless it has given way.
    std::map<std::string, Reader, std::less<>> m_readers;
    std::map<std::string, Preset, std::less<>> m_presets;
};

} // namespace mote
