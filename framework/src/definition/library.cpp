#include "mote/library.hpp"

#include "definition/loading.hpp"
#include "mote/built_in_sprites.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/limits.hpp"
#include "mote/range.hpp"

#include <algorithm>
#include <iostream>
#include <mutex>
#include <ranges>

namespace mote {
namespace {

auto* findIn(auto& types, Part::Kind kind, std::string_view name) noexcept {
    const auto found =
        std::ranges::find_if(types, [&](const Part& part) { return part.kind() == kind && part.name() == name; });
    return found == types.end() ? nullptr : &*found;
}

} // namespace

Library::Library()
    : readFile(detail::readWholeFile), warn([](const Diagnostic& warning) { std::cerr << warning.text() + '\n'; }) {
    add<Range>();
}

void Library::report(const Diagnostics& warnings) const {
    if (warn) {
        std::ranges::for_each(warnings, std::cref(warn));
    }
}

void Library::addType(Part part) {
    Part* known = findIn(m_types, part.kind(), part.name());
    if (known == nullptr) {
        m_types.push_back(std::move(part));
        return;
    }
    const Part* yielding = findIn(m_yieldingTypes, part.kind(), part.name());
    if (yielding == nullptr || yielding->type() != known->type() || known->type() == part.type()) {
        const std::string cure = "; give " + detail::typeName(part.type()) +
                                 " a name of its own: write static constexpr auto name = \"...\"; in it";
        throw Error{"the library already has a type named " + detail::quote(part.name()) +
                    (known->type() != part.type() ? cure : "")};
    }
    *known = std::move(part);
}

void Library::addYielding(Part type) {
    if (findIn(m_types, type.kind(), type.name()) == nullptr) {
        m_types.push_back(type);
    }
    m_yieldingTypes.push_back(std::move(type));
}

Library Library::withBuiltInNames() const {
    Library copy = *this;
    for (const Part& type : m_yieldingTypes) {
        *findIn(copy.m_types, type.kind(), type.name()) = type;
    }
    return copy;
}

const Part* Library::findType(Part::Kind kind, std::string_view name) const noexcept {
    const Part* found = findIn(m_types, kind, name);
    return found == nullptr && name.starts_with(builtInPrefix)
               ? findIn(m_yieldingTypes, kind, name.substr(builtInPrefix.size()))
               : found;
}

void Library::addReader(std::string extension, Reader reader) {
    m_readers.insert_or_assign(std::move(extension), std::move(reader));
}

bool Library::hasReaderFor(const std::filesystem::path& path) const {
    return m_readers.contains(detail::lowerCase(detail::toUtf8(path.extension())));
}

Effect Library::load(const std::filesystem::path& path, const ImportOptions& options, Diagnostics* warnings) const {
    detail::Loading loading{*this};
    return loading.finish(loading.load(path, options), warnings);
}

Effect Library::loadFromMemory(std::string_view bytes, const std::filesystem::path& path, const ImportOptions& options,
                               Diagnostics* warnings) const {
    detail::Loading loading{*this};
    return loading.finish(loading.read(bytes, path, options), warnings);
}

std::shared_ptr<const Image> Library::loadImage(const Texture& texture) const {
    if (const BuiltInSprite* sprite = builtInSpriteOf(texture)) {
        return std::make_shared<const Image>(sprite->image());
    }
    if (!texture.image && texture.name.starts_with("mote:")) {
        std::vector<std::string_view> names;
        std::ranges::transform(builtInSprites(), std::back_inserter(names), &BuiltInSprite::name);
        throw Error{"no built-in sprite " + detail::quote(texture.name) + detail::suggest(texture.name, names)};
    }
    return texture.image ? texture.image : detail::Loading{*this}.loadImage(detail::toPath(texture.path()));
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
    const auto known = m_presets.find(name);
    if (known == m_presets.end() || (known->second.givesWay && !preset.givesWay)) {
        m_presets.insert_or_assign(name, std::move(preset));
    } else if (!preset.givesWay) {
        throw Error{"the library already has a preset named " + detail::quote(name)};
    }
}

void Library::addPreset(const std::string& name, const Effect& effect, std::string description) {
    addPreset(name, {std::move(description), [effect](const Library&) { return effect; }});
}

Effect Library::preset(std::string_view name) const {
    const auto found = m_presets.find(name);
    if (found == m_presets.end()) {
        const auto names = std::views::keys(m_presets);
        const std::vector<std::string_view> known(names.begin(), names.end());
        throw Error{"no preset " + detail::quote(name) + detail::suggest(name, known)};
    }
    return found->second.make(*this);
}

} // namespace mote
