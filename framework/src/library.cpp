#include "mote/library.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/limits.hpp"
#include "mote/range.hpp"
#include "node.hpp"

#include <algorithm>
#include <mutex>

namespace mote {
namespace {

template <class Map>
std::vector<std::string_view> keysOf(const Map& map) {
    std::vector<std::string_view> keys;
    keys.reserve(map.size());
    for (const auto& entry : map) {
        keys.emplace_back(entry.first);
    }
    return keys;
}

Diagnostics inFile(Diagnostics diagnostics, const std::filesystem::path& path) {
    for (Diagnostic& diagnostic : diagnostics) {
        diagnostic.file = diagnostic.file.empty() ? detail::toUtf8(path) : diagnostic.file;
    }
    return diagnostics;
}

} // namespace

std::uint64_t detail::fingerprintOf(std::string_view bytes) {
    std::uint64_t sum = 0;
    for (const char byte : bytes) {
        sum = byte == '\r' ? sum : (sum + static_cast<unsigned char>(byte) + 1) * 0x9e3779b97f4a7c15U ^ sum >> 31U;
    }
    return sum;
}

Library::Library() : readFile(detail::readWholeFile) {
    add<Range>();
}

void Library::addType(Part part) {
    if (findType(part.kind(), part.name()) != nullptr) {
        throw Error{"the library already has a type named " + detail::quote(part.name())};
    }
    m_types.push_back(std::move(part));
}

const Part* Library::findType(Part::Kind kind, std::string_view name) const noexcept {
    const auto found =
        std::ranges::find_if(m_types, [&](const Part& part) { return part.kind() == kind && part.name() == name; });
    return found == m_types.end() ? nullptr : &*found;
}

void Library::addReader(std::string extension, Reader reader) {
    m_readers.insert_or_assign(std::move(extension), std::move(reader));
}

Effect Library::load(const std::filesystem::path& path, Diagnostics* warnings) const {
    try {
        const std::string bytes = readFile(path, limits::fileSize);
        const auto reader = m_readers.find(detail::lowerCase(detail::toUtf8(path.extension())));
        if (reader == m_readers.end()) {
            std::string known;
            for (const std::string_view extension : keysOf(m_readers)) {
                known += (known.empty() ? "" : ", ") + std::string{extension};
            }
            throw Error{"is not a kind of file that Mote reads (" + known + ")"};
        }
        if (bytes.find_first_not_of(" \t\r\n") == std::string::npos) {
            throw Error{"the file is empty"};
        }
        Diagnostics found;
        Effect effect = reader->second({path, bytes, *this, found});
        if (warnings != nullptr) {
            std::ranges::move(inFile(std::move(found), path), std::back_inserter(*warnings));
        }
        return detail::NodeAccess::withOrigin(std::move(effect),
                                              detail::Origin{detail::toUtf8(path), detail::fingerprintOf(bytes)});
    } catch (const Error& error) {
        throw Error{inFile(error.diagnostics(), path)};
    }
}

std::shared_ptr<const Image> Library::loadImage(const Texture& texture) const {
    if (texture.image) {
        return texture.image;
    }
    const std::filesystem::path path = detail::toPath(texture.path());
    const std::string bytes = readFile(path, limits::imageFileSize);
    std::optional<Image> image = decodeImage ? decodeImage(bytes) : std::nullopt;
    if (!image) {
        throw Error{Diagnostic{.message = decodeImage ? "is not an image that can be read"
                                                      : "cannot be decoded: the library has no decodeImage",
                               .file = detail::toUtf8(path)}};
    }
    return std::make_shared<const Image>(std::move(*image));
}

void Library::addPreset(const std::string& name, Preset preset) {
    // Made once, so that every play of it draws on one pool.
    struct Made {
        std::mutex mutex;
        std::optional<Effect> effect;
    };
    preset.make = [make = std::move(preset.make), made = std::make_shared<Made>()](const Library& library) {
        const std::scoped_lock lock{made->mutex};
        return made->effect ? *made->effect : made->effect.emplace(make(library));
    };
    if (!m_presets.emplace(name, std::move(preset)).second) {
        throw Error{"the library already has a preset named " + detail::quote(name)};
    }
}

void Library::addPreset(const std::string& name, const Effect& effect, std::string description) {
    addPreset(name, {std::move(description), [effect](const Library&) { return effect; }});
}

Effect Library::preset(std::string_view name) const {
    const auto found = m_presets.find(name);
    if (found == m_presets.end()) {
        throw Error{"no preset " + detail::quote(name) + detail::suggest(name, keysOf(m_presets))};
    }
    return found->second.make(*this);
}

} // namespace mote
