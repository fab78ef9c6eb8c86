#include "properties.hpp"

#include "mote/detail/spelling.hpp"
#include "mote/limits.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

bool areSame(std::string_view a, std::string_view b) {
    return a == b || (readNumber(a) && readNumber(a) == readNumber(b));
}

bool isWarning(const Diagnostic& diagnostic) {
    return diagnostic.severity == Diagnostic::Severity::warning;
}

} // namespace

float checkedNumber(std::string_view text, std::string& problem) {
    const std::optional<float> value = readNumber(text);
    if (value && std::abs(*value) <= limits::magnitude) {
        return *value;
    }
    problem = "must be a number within " + spell(limits::magnitude) + " of 0, not " + quote(text) +
              (text.find(',') != std::string_view::npos ? "; write a decimal point, and no commas" : "");
    return 0;
}

void Properties::add(std::string_view key, std::string_view text, std::size_t line, std::string label) {
    const auto [entry, isNew] = m_entries.try_emplace(
        lowerCase(key), label.empty() ? std::string{key} : std::move(label), std::string{text}, line);
    if (Entry& first = entry->second; !isNew && !areSame(first.text, text)) {
        first.conflict = {.message = m_prefix + quote(first.label) + " is given twice, as " + quote(first.text) +
                                     " and as " + quote(text),
                          .line = line};
    }
}

void Properties::assign(std::string_view key, std::string_view text, std::size_t line) {
    const auto found = m_entries.find(lowerCase(key));
    const bool replaces = found != m_entries.end() && found->second.label == key &&
                          (!found->second.conflict || isWarning(*found->second.conflict));
    add(key, text, line);
    if (replaces && found->second.conflict) {
        found->second.conflict->severity = Diagnostic::Severity::warning;
        found->second.text = text;
        found->second.line = line;
    }
}

Properties::Entry* Properties::find(std::string_view key) {
    const auto found = m_entries.find(lowerCase(key));
    if (found == m_entries.end()) {
        m_absent.emplace(key);
        return nullptr;
    }
    found->second.isKnown = true;
    return &found->second;
}

std::string Properties::text(std::string_view key, std::optional<std::string_view> fallback) {
    if (Entry* entry = find(key)) {
        if (entry->conflict && !isWarning(*entry->conflict)) {
            throw Error{*entry->conflict};
        }
        entry->isRead = true;
        return entry->text;
    }
    if (fallback) {
        return std::string{*fallback};
    }
    for (const auto& [other, entry] : m_entries) {
        const bool isAsLong = other.size() <= key.size() + 2 && other.size() + 2 >= key.size();
        if (!entry.isKnown && isAsLong && !nearest(other, {&key, 1}).empty()) {
            throw Error{Diagnostic{.message = m_prefix + std::string{key} + " is missing; is " + quote(entry.label) +
                                              " a misspelling of it?",
                                   .line = entry.line}};
        }
    }
    fail(key, "is missing");
}

float Properties::number(std::string_view key, std::optional<float> fallback) {
    if (fallback && !has(key)) {
        return *fallback;
    }
    std::string problem;
    const float value = checkedNumber(text(key), problem);
    if (!problem.empty()) {
        fail(key, problem);
    }
    return value;
}

std::size_t Properties::count(std::string_view key, std::size_t least, std::size_t most) {
    const float value = number(key);
    if ((least > 0 && value < static_cast<float>(least)) || value > static_cast<float>(most)) {
        fail(key, "must be from " + std::to_string(least) + " to " + std::to_string(most) + ", not " + spell(value));
    }
    return static_cast<std::size_t>(std::max(value, 0.f));
}

bool Properties::flag(std::string_view key, std::optional<bool> fallback) {
    if (fallback && !has(key)) {
        return *fallback;
    }
    const std::string word = lowerCase(text(key));
    if (word != "true" && word != "false" && word != "1" && word != "0") {
        fail(key, "must be true or false, not " + quote(text(key)));
    }
    return word == "true" || word == "1";
}

void Properties::fail(std::string_view key, const std::string& message) {
    const Entry* entry = find(key);
    throw Error{Diagnostic{.message = m_prefix + (entry != nullptr ? entry->label : std::string{key}) + ' ' + message,
                           .line = lineOf(key)}};
}

std::size_t Properties::lineOf(std::string_view key) {
    const Entry* entry = find(key);
    return entry != nullptr ? entry->line : m_line;
}

void Properties::ignoreTheRest() {
    for (auto& [key, entry] : m_entries) {
        entry.isKnown = true;
    }
}

void Properties::warnOfUnused(Diagnostics& warnings) const {
    constexpr std::size_t mostWarnings = 100;
    const std::vector<std::string_view> absent(m_absent.begin(), m_absent.end());
    for (const auto& [key, entry] : m_entries) {
        if (!entry.isKnown && warnings.size() < mostWarnings) {
            warnings.push_back(
                {.message = m_prefix + "ignoring the unknown " + quote(entry.label) + suggest(key, absent),
                 .line = entry.line});
        } else if (entry.isRead && entry.conflict) {
            warnings.push_back(
                {.message = entry.conflict->message + "; the last counts", .line = entry.conflict->line});
        }
    }
}

} // namespace mote::detail
