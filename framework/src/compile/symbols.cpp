#include "compile/symbols.hpp"

#include "definition/parameters.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"

namespace mote::detail {
namespace {

/// The name that a standard parameter has where a game's own has taken its place.
std::string displacedName(std::string_view name) {
    return "mote/" + std::string{name};
}

} // namespace

Symbols::Symbols() {
    for (const StandardParameter& standard : standardParameters()) {
        const std::string name{standard.name};
        m_symbols.emplace(name, Symbol{name, standard.value, standard.index, Parameter::Kind::standard, &standard});
    }
}

Symbol& Symbols::add(const std::string& name, const Value& value) {
    if (const auto known = m_symbols.find(name); known != m_symbols.end() && known->second.givesWayTo(value)) {
        auto displaced = m_symbols.extract(known);
        displaced.key() = displaced.mapped().name = displacedName(name);
        m_symbols.insert(std::move(displaced));
    }
    const auto [entry, isNew] = m_symbols.try_emplace(name, Symbol{name, value});
    Symbol& symbol = entry->second;
    if (isNew) {
        std::size_t& used = value.isNumeric() ? m_channelCount : m_objectCount;
        symbol.first = used;
        used += std::max<std::size_t>(symbol.count(), 1);
    }
    return symbol;
}

const Symbol* Symbols::find(std::string_view name) const {
    const auto found = m_symbols.find(name);
    return found == m_symbols.end() ? nullptr : &found->second;
}

Selection Symbols::select(std::string_view name, const std::type_info* type, std::string& problem) const {
    const std::size_t dot = name.find('.');
    const Symbol* symbol = find(name.substr(0, dot));
    if (symbol != nullptr && symbol->standard == nullptr && type != nullptr && *type != symbol->initial.type()) {
        // A built-in effector's port still finds the standard parameter.
        const Symbol* displaced = find(displacedName(name));
        symbol = displaced != nullptr ? displaced : symbol;
    }
    if (symbol == nullptr) {
        std::vector<std::string_view> known;
        known.reserve(m_symbols.size());
        for (const auto& entry : m_symbols) {
            known.emplace_back(entry.first);
        }
        problem = "no parameter " + quote(name) + suggest(name.substr(0, dot), known);
        return {};
    }

    Selection selection{symbol, symbol->first, symbol->count()};
    const std::type_info* found = &symbol->initial.type();
    if (dot != std::string_view::npos) {
        const auto [offset, count] = pickComponents(name, symbol->initial, problem);
        if (count == 0) {
            return {};
        }
        selection = {symbol, symbol->first + offset, count};
        found = &numericType(count);
    }

    if (type != nullptr && *type == typeid(Vec2) && *found == typeid(Vec3)) {
        selection.count = 2;
    } else if (type != nullptr ? *type != *found : selection.count == 0) {
        problem = quote(name) + " is a " + typeName(*found) + ", not a " +
                  (type != nullptr ? typeName(*type) : "number, vector or colour");
        return {};
    }
    return selection;
}

} // namespace mote::detail
