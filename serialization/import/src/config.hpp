#pragma once

#include "mote/error.hpp"
#include "mote/vector.hpp"
#include "json/json.hpp"

#include <optional>
#include <unordered_map>

namespace mote::detail {

/// A place in another program's JSON, which may be empty. Keys match in any letter case, and numbers may be strings.
/// What is missing with no fallback, or of the wrong kind, throws `Error` with its pointer.
class Config {
public:
    /// The keys that have been asked of each object.
    using Asked = std::unordered_map<const JsonIn*, std::vector<std::string_view>>;

    /// With `asked`, keys must be literals.
    explicit Config(const JsonIn& root, Asked* asked = nullptr) : Config(&root, "", asked) {}

    /// Whether it is there, and not null.
    [[nodiscard]] explicit operator bool() const noexcept { return m_json != nullptr && !m_json->is_null(); }
    [[nodiscard]] bool isList() const noexcept { return *this && m_json->is_array(); }
    [[nodiscard]] bool isEmptyList() const noexcept { return isList() && m_json->empty(); }
    [[nodiscard]] bool isObject() const noexcept { return *this && m_json->is_object(); }

    [[nodiscard]] Config operator[](std::string_view key) const;
    [[nodiscard]] std::vector<std::pair<std::string, Config>> members() const;
    /// At least one, and at most `most`.
    [[nodiscard]] std::vector<Config> elements(std::size_t most) const;

    [[nodiscard]] float number(std::optional<float> fallback = {}) const;
    [[nodiscard]] bool flag(bool fallback = false) const;
    [[nodiscard]] std::string text(std::optional<std::string_view> fallback = {}) const;
    /// From its x and y, which are 0 if missing.
    [[nodiscard]] Vec2 point() const { return {(*this)["x"].number(0), (*this)["y"].number(0)}; }

    /// Of the keys that were not asked for, in the objects here and below that were asked for any.
    void warnOfUnknown(Diagnostics& warnings) const;
    /// `message` follows the place's name.
    [[nodiscard]] Diagnostic about(const std::string& message) const;
    [[noreturn]] void fail(const std::string& message) const { throw Error{about(message)}; }

private:
    Config(const JsonIn* json, std::string pointer, Asked* asked)
        : m_json(json), m_pointer(std::move(pointer)), m_asked(asked) {}
    void require(bool holds, const char* kind) const;

    const JsonIn* m_json;
    std::string m_pointer;
    Asked* m_asked;
};

} // namespace mote::detail
