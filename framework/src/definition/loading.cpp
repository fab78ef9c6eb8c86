#include "definition/loading.hpp"

#include "base/hash.hpp"
#include "definition/effect_access.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/refusal.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>

namespace mote {
namespace detail {
namespace {

Diagnostics inFile(Diagnostics diagnostics, const std::filesystem::path& path) {
    for (Diagnostic& diagnostic : diagnostics) {
        diagnostic.file = diagnostic.file.empty() ? toUtf8(path) : diagnostic.file;
    }
    return diagnostics;
}

/// Names the file in what the action throws.
template <class Action>
auto aboutFile(const std::filesystem::path& path, const Action& action) {
    try {
        return action();
    } catch (const Refusal& refusal) {
        throw Refusal{inFile(refusal.diagnostics(), path)};
    } catch (const Error& error) {
        throw Error{inFile(error.diagnostics(), path)};
    }
}

} // namespace

const Library::Reader& Loading::readerFor(const std::filesystem::path& path) const {
    const auto found = m_library.m_readers.find(lowerCase(toUtf8(path.extension())));
    if (found == m_library.m_readers.end()) {
        std::string known;
        for (const auto& [extension, reader] : m_library.m_readers) {
            known += (known.empty() ? "" : ", ") + extension;
        }
        throw Error{"is not a kind of file that Mote reads (" + known + ")"};
    }
    return found->second;
}

void Loading::checkNotOpen(const std::filesystem::path& path) const {
    if (const auto first = std::ranges::find(m_open, path.lexically_normal()); first != m_open.end()) {
        std::string cycle;
        for (const std::filesystem::path& file : std::span{first, m_open.end()}) {
            cycle += toUtf8(file.filename()) + " -> ";
        }
        throw Refusal{"the files use each other in a cycle: " + cycle + toUtf8(path.filename())};
    }
    if (m_open.size() == limits::depth) {
        throw Refusal{"files use files more than " + std::to_string(limits::depth) + " deep, or in a cycle"};
    }
    if (m_effects.size() >= limits::systems) {
        throw Refusal{"the effect uses more than " + std::to_string(limits::systems) + " files"};
    }
}

Effect Loading::load(const std::filesystem::path& path, const ImportOptions& options) {
    checkNotOpen(path);
    const std::string name = toUtf8(path);
    for (const Effect& known : m_effects) {
        if (originOf(known)->path == name && originOf(known)->options == options) {
            return known;
        }
    }
    const std::string bytes = aboutFile(path, [&] { return readFile(path, false); });
    m_fingerprint = mix(m_fingerprint, m_files[name].fingerprint);
    return m_effects.emplace_back(EffectAccess::withOrigin(read(bytes, path, options), Origin{name, options}));
}

Effect Loading::read(std::string_view bytes, const std::filesystem::path& path, const ImportOptions& options) {
    struct Opened {
        std::vector<std::filesystem::path>& open;
        ~Opened() { open.pop_back(); }
    };
    m_open.push_back(path.lexically_normal());
    const Opened opened{m_open};
    return aboutFile(path, [&] {
        const Library::Reader& reader = readerFor(path);
        if (m_bytes += bytes.size(); m_bytes > limits::fileSize) {
            throw Refusal{"the effect's files have " + std::to_string(m_bytes) + " bytes; the limit is " +
                          std::to_string(limits::fileSize)};
        }
        if (bytes.find_first_not_of(" \t\r\n") == std::string::npos) {
            throw Error{"the file is empty"};
        }
        Diagnostics warnings;
        Effect effect = reader({*this, path, bytes, options, warnings});
        for (Diagnostic& warning : inFile(std::move(warnings), path)) {
            m_warnings.emplace_back(std::move(warning)).severity = Diagnostic::Severity::warning;
        }
        return effect;
    });
}

Effect Loading::finish(Effect effect, Diagnostics* warnings) {
    if (warnings != nullptr) {
        std::ranges::move(m_warnings, std::back_inserter(*warnings));
    } else {
        m_library.report(m_warnings);
    }
    const Origin* origin = originOf(effect);
    if (origin == nullptr) {
        return effect;
    }
    return EffectAccess::withOrigin(effect, Origin{origin->path, origin->options, m_fingerprint, std::move(m_files)});
}

std::string Loading::readFile(const std::filesystem::path& path, bool isImage) {
    FileVersion& version = m_files[toUtf8(path)] = {0, isImage};
    std::string bytes = m_library.readFile(path, isImage ? limits::imageFileSize : limits::fileSize);
    version.fingerprint = fingerprintOf(bytes);
    return bytes;
}

std::shared_ptr<const Image> Loading::loadImage(const std::filesystem::path& path) {
    std::shared_ptr<const Image>& image = m_images[path];
    if (!image) {
        image = aboutFile(path, [&] { return decodeImage(readFile(path, true)); });
    }
    return image;
}

std::shared_ptr<const Image> Loading::decodeImage(std::string_view bytes) {
    if (!m_library.decodeImage) {
        throw Error{"cannot be decoded: the library has no decodeImage"};
    }
    auto image = std::make_shared<const Image>(m_library.decodeImage(bytes));
    if (m_pixels += image->pixels.size() / 4; m_pixels > limits::imagePixels) {
        throw Refusal{"takes the effect's images past the limit of " + std::to_string(limits::imagePixels) + " pixels"};
    }
    return image;
}

} // namespace detail

SourceFile::SourceFile(detail::Loading& loading, const std::filesystem::path& file, std::string_view contents,
                       const ImportOptions& fileOptions, Diagnostics& fileWarnings)
    : path(file), bytes(contents), options(fileOptions), library(loading.library()), warnings(fileWarnings),
      m_loading(loading) {}

std::string SourceFile::readFile(const std::filesystem::path& file) const {
    return m_loading.readFile(file, false);
}

std::shared_ptr<const Image> SourceFile::loadImage(const std::filesystem::path& file) const {
    return m_loading.loadImage(file);
}

std::shared_ptr<const Image> SourceFile::decodeImage(std::string_view imageFile) const {
    return m_loading.decodeImage(imageFile);
}

Effect SourceFile::loadEffect(const std::filesystem::path& file, const ImportOptions& fileOptions) const {
    return m_loading.load(file, fileOptions);
}

} // namespace mote
