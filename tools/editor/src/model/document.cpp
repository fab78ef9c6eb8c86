#include "model/document.hpp"

#include "model/roles.hpp"
#include "model/tree_edits.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/names.hpp"
#include "mote/detail/packed_effect.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/effect_file.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

std::string nameFor(const std::filesystem::path& file) {
    return detail::nameFrom(detail::toUtf8(file.stem()));
}

bool haveOneShape(const Definition& a, const Definition& b) {
    const auto title = [](const Definition::Entry& entry) { return titleOf(entry.effector); };
    return std::ranges::equal(a.effectors, b.effectors, {}, title, title) &&
           std::ranges::equal(a.children, b.children, [](const Definition& x, const Definition& y) {
               return x.name == y.name && haveOneShape(x, y);
           });
}

/// A system is saved as its changes to the file that it uses, as that was when it was read. Returns whether the file
/// has other values now. If the changes no longer fit it, the system is cut loose, to be saved whole.
bool checkBase(Definition& system, const Library& library) {
    const detail::Origin* origin = system.base ? detail::originOf(*system.base) : nullptr;
    if (origin == nullptr) {
        return false;
    }
    const std::optional<Effect> now = Source::read(library, detail::toPath(origin->path), origin->options).effect;
    if (!now || !haveOneShape(now->definition(), system.base->definition())) {
        system.base.reset();
        return false;
    }
    const auto text = [&](const Effect& effect) { return detail::pack(effect.definition(), library).text; };
    return text(*now) != text(*system.base);
}

bool isMendedByCapacity(Definition root, const Place& system) {
    if (std::exchange(systemAt(root, system).settings.capacity, 1)) {
        return false;
    }
    try {
        static_cast<void>(Effect{root});
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

Document::Document(const Library& library, Source source)
    : m_library(library), m_monitor(library), m_draft(source.effect ? source.draft() : newSystem("effect")),
      m_history(m_draft) {
    adopt(std::move(source));
    if (m_source.effect || m_source.file.empty()) {
        check();
    }
}

void Document::touch() {
    m_isTouched = true;
    check();
}

void Document::commit() {
    if (std::exchange(m_isTouched, false)) {
        m_history.record(m_draft, m_selection);
    }
}

void Document::restructure(FunctionRef<Place(Definition&, const Place&)> change) {
    commit();
    select(change(m_draft, m_selection));
    m_solo.reset();
    touch();
    commit();
}

void Document::undo() {
    commit();
    if (canUndo()) {
        const Place changed = m_history.current().selection;
        m_history.undo();
        showCurrentVersion(changed);
    }
}

void Document::redo() {
    if (canRedo()) {
        m_history.redo();
        showCurrentVersion(m_history.current().selection);
    }
}

void Document::showCurrentVersion(const Place& changed) {
    m_draft = m_history.current().draft;
    select(placeOf(m_draft, changed.pointer()));
    setSolo(m_solo);
}

void Document::select(const Place& place) {
    m_selection = exists(m_draft, place) ? place : Place{};
}

void Document::setSolo(std::optional<Place> place) {
    m_solo = place && exists(m_draft, *place) ? std::move(place) : std::nullopt;
    check();
}

void Document::check() {
    m_problems.clear();
    m_lacksCapacity.reset();
    try {
        m_effect = Effect{m_draft};
        if (m_solo) {
            m_effect = Effect{soloOf(m_draft, *m_solo)};
        }
    } catch (const Error& error) {
        m_problems = error.diagnostics();
        if (Place system{placeOf(m_draft, m_problems.front().pointer).system}; isMendedByCapacity(m_draft, system)) {
            m_lacksCapacity = std::move(system);
        }
    }
}

std::string Document::title() const {
    return m_source.file.empty() ? m_draft.name : detail::toUtf8(m_source.file.filename());
}

bool Document::hasUnsavedWork() const {
    return isModified() || (m_effect && !m_source.file.empty() && !m_source.effect);
}

void Document::save(const std::filesystem::path& file) {
    if (!m_effect) {
        throw Error{m_source.diagnostics};
    }
    Definition saved = m_draft;
    const std::string givenName = !m_source.file.empty() ? nameFor(m_source.file)
                                  : m_source.effect      ? m_source.effect->name()
                                                         : Definition{}.name;
    if (saved.name == givenName) {
        saved.name = nameFor(file);
    }
    bool isBehind = false;
    forEachSystem(saved, [&](Definition& system) { isBehind |= checkBase(system, m_library); });
    saveEffect(saved, file, m_library);

    if (saved.name != m_draft.name) {
        commit();
        m_draft.name = saved.name;
        touch();
    }
    commit();
    m_savedId = m_history.current().id;
    adopt(Source::read(m_library, file, {}));
    if (isBehind) {
        reload();
    }
}

void Document::followFiles() {
    m_monitor.beginRound();
    if (m_watch.poll(m_monitor)) {
        m_hasConflict = isModified();
        if (!m_hasConflict) {
            reload();
        }
    }
}

void Document::reload() {
    adopt(Source::read(m_library, m_source.file, m_source.options));
    if (!m_source.effect) {
        return;
    }
    commit();
    if (m_effect) {
        m_history.record(m_source.draft(), m_selection);
    } else { // There was nothing to go back to.
        m_history = History{m_source.draft()};
    }
    m_savedId = m_history.current().id;
    showCurrentVersion(m_selection);
}

void Document::adopt(Source source) {
    m_source = std::move(source);
    m_agreedText = m_source.effect ? m_source.text : m_agreedText;
    m_watch = detail::FileWatch{m_source.files};
    m_hasConflict = false;
}

} // namespace mote::editor
