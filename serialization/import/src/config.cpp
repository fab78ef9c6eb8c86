#include "config.hpp"

#include "mote/detail/spelling.hpp"
#include "mote/limits.hpp"
#include "properties.hpp"
#include "json/json_text.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {

void Config::require(bool holds, const char* kind) const {
    if (!holds) {
        fail(*this ? std::string{"must be "} + kind : "is missing");
    }
}

Config Config::operator[](std::string_view key) const {
    Config found{nullptr, {}, m_asked};
    found.m_pointer.reserve(m_pointer.size() + key.size() + 1);
    found.m_pointer.append(m_pointer).append(1, '/').append(key);
    if (*this) {
        require(isObject(), "an object");
        if (m_asked != nullptr) {
            (*m_asked)[m_json].push_back(key);
        }
        // The other program reads only this spelling.
        if (const auto exact = m_json->find(key); exact != m_json->end()) {
            found.m_json = &*exact;
            return found;
        }
        for (const auto& [name, value] : m_json->get_ref<const JsonIn::object_t&>()) {
            if (equalsIgnoringCase(name, key) && std::exchange(found.m_json, &value) != nullptr) {
                found.fail("is given twice, in different letter case");
            }
        }
    }
    return found;
}

std::vector<std::pair<std::string, Config>> Config::members() const {
    require(isObject(), "an object");
    std::vector<std::pair<std::string, Config>> all;
    for (const auto& [name, value] : m_json->get_ref<const JsonIn::object_t&>()) {
        all.emplace_back(name, Config{&value, pointerTo(m_pointer, name), m_asked});
    }
    return all;
}

std::vector<Config> Config::elements(std::size_t most) const {
    require(isList(), "a list");
    if (m_json->empty() || m_json->size() > most) {
        fail("must have from 1 to " + std::to_string(most) + " elements, not " + std::to_string(m_json->size()));
    }
    std::vector<Config> all;
    all.reserve(m_json->size());
    for (const JsonIn& element : *m_json) {
        all.push_back({&element, m_pointer + '/' + std::to_string(all.size()), m_asked});
    }
    return all;
}

float Config::number(std::optional<float> fallback) const {
    if (!*this && fallback) {
        return *fallback;
    }
    require(*this && (m_json->is_number() || m_json->is_string()), "a number");
    if (m_json->is_number() && std::abs(m_json->get<float>()) <= limits::magnitude) {
        return m_json->get<float>();
    }
    std::string problem;
    const float value = checkedNumber(m_json->is_string() ? text() : spell(m_json->get<float>()), problem);
    if (!problem.empty()) {
        fail(problem);
    }
    return value;
}

bool Config::flag(bool fallback) const {
    if (!*this || m_json->is_boolean()) {
        return *this ? m_json->get<bool>() : fallback;
    }
    const std::string word = m_json->is_structured() ? "" : lowerCase(m_json->is_string() ? text() : m_json->dump());
    require(word == "true" || word == "false" || word == "1" || word == "0", "true or false");
    return word == "true" || word == "1";
}

std::string Config::text(std::optional<std::string_view> fallback) const {
    if (!*this && fallback) {
        return std::string{*fallback};
    }
    require(*this && m_json->is_string(), "a string");
    return m_json->get<std::string>();
}

void Config::warnOfUnknown(Diagnostics& warnings) const {
    constexpr std::size_t mostWarnings = 100;
    for (const Config& element : isList() && !isEmptyList() ? elements(m_json->size()) : std::vector<Config>{}) {
        element.warnOfUnknown(warnings);
    }
    const auto asked = m_asked->find(m_json);
    if (asked == m_asked->end()) {
        return;
    }
    const std::vector<std::string_view>& known = asked->second;
    for (const auto& [key, value] : m_json->get_ref<const JsonIn::object_t&>()) {
        const auto isIt = [this, &name = key](std::string_view each) {
            return each == name || (equalsIgnoringCase(each, name) && !m_json->contains(each));
        };
        if (const bool isKnown = std::ranges::any_of(known, isIt); isKnown && value.is_structured()) {
            Config{&value, m_pointer + '/' + key, m_asked}.warnOfUnknown(warnings);
        } else if (!isKnown && warnings.size() < mostWarnings) {
            warnings.push_back({.message = "ignoring the unknown " + quote(key) + suggest(key, known),
                                .pointer = pointerTo(m_pointer, key)});
        }
    }
}

Diagnostic Config::about(const std::string& message) const {
    return {.message = (m_pointer.empty() ? "the file" : m_pointer.substr(1, 256)) + ' ' + message,
            .pointer = m_pointer};
}

} // namespace mote::detail
