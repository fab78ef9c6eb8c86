#pragma once

#include "model/place.hpp"

#include <deque>

namespace mote::editor {

/// The versions of a draft that undo and redo move between.
class History {
public:
    struct Version {
        Definition draft;
        Place selection;  ///< Where the change that made it was.
        std::uint64_t id; ///< Never used twice.
    };

    static constexpr std::size_t longest = 1000; ///< Versions; older ones are forgotten.

    explicit History(Definition first) : m_versions{{std::move(first), {}, 0}} {}

    [[nodiscard]] const Version& current() const { return m_versions[m_current]; }
    [[nodiscard]] bool canUndo() const { return m_current > 0; }
    [[nodiscard]] bool canRedo() const { return m_current + 1 < m_versions.size(); }

    /// Forgets what could have been redone.
    void record(Definition draft, Place selection) {
        m_versions.erase(m_versions.begin() + static_cast<std::ptrdiff_t>(m_current) + 1, m_versions.end());
        m_versions.push_back({std::move(draft), std::move(selection), ++m_lastId});
        if (m_versions.size() > longest) {
            m_versions.pop_front();
        }
        m_current = m_versions.size() - 1;
    }

    void undo() { m_current -= canUndo() ? 1U : 0U; }
    void redo() { m_current += canRedo() ? 1U : 0U; }

private:
    std::deque<Version> m_versions;
    std::size_t m_current = 0;
    std::uint64_t m_lastId = 0;
};

} // namespace mote::editor
