#include "state/record_names.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

/// An effector's id does not last through a file, so records name it by its place in the list.
std::string portableKey(const Program& program, const std::string& key) {
    if (!key.starts_with('#')) {
        return key;
    }
    const std::size_t slash = key.find('/');
    const auto stage = std::ranges::find(program.stages, key.substr(1, slash - 1),
                                         [](const Program::Stage& each) { return std::to_string(each.id); });
    return slash == std::string::npos || stage == program.stages.end()
               ? key
               : '#' + std::to_string(stage - program.stages.begin()) + key.substr(slash);
}

} // namespace

std::string prefixOf(std::size_t index) {
    return std::to_string(index) + ' ';
}

SystemNames::SystemNames(RecordNames& names, std::shared_ptr<const Program> program, std::size_t index)
    : progress(names.idOf(prefixOf(index) + "progress")), breaks(names.idOf(prefixOf(index) + "breaks")),
      capacity(names.idOf(prefixOf(index) + "capacity")), place(names.idOf(prefixOf(index) + "place")),
      aim(names.idOf(prefixOf(index) + "aim")), spentTrails(names.idOf(prefixOf(index) + "spent trails")),
      placed(names.idOf(prefixOf(index) + "placed")), fresh(names.idOf(prefixOf(index) + "fresh")),
      startsAged(names.idOf(prefixOf(index) + "starts aged")), m_names(names), m_program(std::move(program)),
      m_prefix(prefixOf(index)), m_aspects(m_program->symbols.channelCount() + m_program->symbols.objectCount()) {
    const auto nameOf = [&](const char* kind, const std::string& key) {
        return names.idOf(m_prefix + kind + portableKey(*m_program, key));
    };
    for (const Program::StateWord& word : m_program->state) {
        state.push_back(nameOf("state ", word.key));
    }
    for (const Program::List& list : m_program->lists) {
        lists.push_back(nameOf("list ", list.key));
    }
    for (const std::string& key : m_program->storedColumns) {
        columns.push_back(nameOf("column ", key));
    }
    for (const auto& [name, symbol] : m_program->symbols.all()) {
        symbols.push_back(&symbol);
        if (const auto column = symbol.count() == 0 ? m_program->objectColumn(symbol.first) : std::nullopt) {
            objectColumns.push_back({&symbol, *column, names.idOf(m_prefix + "objects " + name)});
        }
        const auto written = std::ranges::lower_bound(m_program->writtenUniforms, symbol.first);
        if (written != m_program->writtenUniforms.end() && *written < symbol.first + symbol.count()) {
            writtenSymbols.push_back(&symbol);
        }
    }
}

SystemNames::Id SystemNames::spell(Aspect aspect, const Symbol& symbol) {
    constexpr std::array<const char*, aspectCount> kinds{"uniform ", "held ", "value ", "override "};
    return m_names.idOf(m_prefix + kinds[static_cast<std::size_t>(aspect)] + symbol.name);
}

} // namespace mote::detail
