#pragma once

#include "mote/value.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace mote::detail {

/// What the game has shared with effectors by name, through `provide`.
class Provided {
public:
    void set(std::string_view name, Value value) {
        const auto found = std::ranges::find(m_entries, name, &Entry::first);
        (found != m_entries.end() ? *found : m_entries.emplace_back(name, Value{})).second = std::move(value);
    }
    /// Adds all that another has. What this has already comes first.
    void append(const Provided& other) {
        m_entries.insert(m_entries.end(), other.m_entries.begin(), other.m_entries.end());
    }
    void clear() noexcept { m_entries.clear(); }

    [[nodiscard]] bool empty() const noexcept { return m_entries.empty(); }
    /// Null if there is none of that name and type. A null type matches any.
    [[nodiscard]] const Value* find(std::string_view name, const std::type_info* type) const {
        const auto found = std::ranges::find_if(m_entries, [&](const Entry& entry) {
            return entry.first == name && (type == nullptr || entry.second.type() == *type);
        });
        return found != m_entries.end() ? &found->second : nullptr;
    }

private:
    using Entry = std::pair<std::string, Value>;

    std::vector<Entry> m_entries;
};

} // namespace mote::detail
