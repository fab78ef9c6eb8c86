#include "model/document.hpp"

#include "model/tree_edits.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

/// The system of the same names from the root down.
std::optional<Place> samePlace(const Definition& before, const Place& place, const Definition& after) {
    if (place.isRoot()) {
        return place;
    }
    const std::optional<Place> parent = place.effector ? std::nullopt : samePlace(before, place.owner(), after);
    if (!parent) {
        return std::nullopt;
    }
    const std::vector<Definition>& siblings = systemAt(after, *parent).children;
    const auto found = std::ranges::find(siblings, systemAt(before, place).name, &Definition::name);
    return found != siblings.end() ? std::optional{parent->child(static_cast<std::size_t>(found - siblings.begin()))}
                                   : std::nullopt;
}

} // namespace

Document::Document(const Library& library, Source source, std::filesystem::path imageFolder)
    : m_library(library), m_text{library, std::move(imageFolder)}, m_monitor(library),
      m_draft(source.effect ? source.draft() : newSystem("effect")), m_history(m_draft) {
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
    m_solo = m_solo ? samePlace(m_history.current().draft, *m_solo, m_draft) : std::nullopt;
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
    ++m_revision;
    m_problems.clear();
    m_warnings.clear();
    try {
        m_effect = Effect{m_draft};
        m_warnings = m_effect->warnings();
        if (m_solo) {
            m_effect = Effect{soloOf(m_draft, *m_solo)};
        }
    } catch (const Error& error) {
        m_problems = error.diagnostics();
    }
}

} // namespace mote::editor
