#pragma once

#include "definition/standard.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace mote::detail {

/// A parameter that a system can see. Its components are consecutive channels; an object has one index of its own.
struct Symbol {
    std::string name;
    Value initial; ///< Gives the type, too.
    std::size_t first = 0;
    Parameter::Kind kind = Parameter::Kind::standard; ///< As this system declares it.
    const StandardParameter* standard = nullptr;
    bool declared = false; ///< By this system.

    [[nodiscard]] std::size_t count() const noexcept { return initial.isNumeric() ? initial.numbers().count : 0; }
    /// Whether a parameter of its name with this value is another one.
    [[nodiscard]] bool givesWayTo(const Value& value) const noexcept {
        return standard != nullptr && standard->givesWay && !declared && initial.type() != value.type();
    }
    /// Whether it is a standard vector whose z is always 0.
    [[nodiscard]] bool isFlatIn(std::size_t dimensions) const noexcept {
        return dimensions == 2 && standard != nullptr && !standard->givesWay && count() == 3;
    }
    [[nodiscard]] StandardParameter::Role role() const noexcept {
        return standard != nullptr ? standard->role : StandardParameter::Role::plain;
    }
};

/// The channels that a name picks, or the object if `count` is 0.
struct Selection {
    const Symbol* symbol = nullptr;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// The names that a system can see: the standard ones, its ancestors' and its own.
class Symbols {
public:
    Symbols();

    /// Returns the symbol of that name, made from `value` if it is new. The reference lasts.
    Symbol& add(const std::string& name, const Value& value);

    [[nodiscard]] const Symbol* find(std::string_view name) const;
    /// Resolves a name, with any suffix, for use as `type`; null stands for any numeric type.
    /// If it cannot, it gives no symbol and says why in `problem`.
    [[nodiscard]] Selection select(std::string_view name, const std::type_info* type, std::string& problem) const;

    [[nodiscard]] const std::map<std::string, Symbol, std::less<>>& all() const noexcept { return m_symbols; }
    [[nodiscard]] std::size_t channelCount() const noexcept { return m_channelCount; }
    [[nodiscard]] std::size_t objectCount() const noexcept { return m_objectCount; }

private:
    std::map<std::string, Symbol, std::less<>> m_symbols;
    std::size_t m_channelCount = standard::numberCount;
    std::size_t m_objectCount = standard::objectCount;
};

} // namespace mote::detail
