#pragma once

#include "mote/error.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>

namespace mote::detail {

/// The whole text as a finite number within the limit. Otherwise `problem` says what it must be.
[[nodiscard]] float checkedNumber(std::string_view text, std::string& problem);

/// Named values as a file spells them, found in any letter case. Asking for one that is missing, not of that
/// kind, or given twice with different values throws `Error`, with its line.
class Properties {
public:
    /// The line is for messages about what is missing, which start with `prefix`.
    explicit Properties(std::size_t line, std::string prefix = {}) : m_line(line), m_prefix(std::move(prefix)) {}

    /// `label` is what messages call it, if not its key.
    void add(std::string_view key, std::string_view text, std::size_t line, std::string label = {});

    /// For a format in which a key's last value counts. That is a warning if the property is used and has changed.
    void assign(std::string_view key, std::string_view text, std::size_t line);

    [[nodiscard]] bool has(std::string_view key) { return find(key) != nullptr; }
    [[nodiscard]] std::string text(std::string_view key, std::optional<std::string_view> fallback = {});
    [[nodiscard]] float number(std::string_view key, std::optional<float> fallback = {});
    /// Cut to a whole number. If `least` is 0, less than that counts as 0.
    [[nodiscard]] std::size_t count(std::string_view key, std::size_t least, std::size_t most);
    [[nodiscard]] bool flag(std::string_view key, std::optional<bool> fallback = {});

    /// `message` follows the property's name.
    [[noreturn]] void fail(std::string_view key, const std::string& message);
    [[nodiscard]] std::size_t lineOf(std::string_view key);
    void ignoreTheRest();
    /// Of the properties that nothing has asked about, and of the values that were replaced.
    void warnOfUnused(Diagnostics& warnings) const;

private:
    struct Entry {
        std::string label;
        std::string text;
        std::size_t line;
        bool isKnown = false;
        bool isRead = false;
        std::optional<Diagnostic> conflict{}; ///< With another value that the key was given.
    };

    [[nodiscard]] Entry* find(std::string_view key);

    std::size_t m_line;
    std::string m_prefix;
    std::map<std::string, Entry> m_entries; ///< By key, in lower case.
    std::set<std::string> m_absent;
};

} // namespace mote::detail
