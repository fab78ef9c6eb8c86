#pragma once

#include "instance/instance.hpp"
#include "mote/detail/records.hpp"

#include <map>

/// Names are spelled once for each program, and not for each play.
namespace mote::detail {

/// What the names of a system's records start with. `index` counts the systems of its tree, parents first.
[[nodiscard]] std::string prefixOf(std::size_t index);

/// The names of the records of one system of a tree.
class SystemNames {
public:
    using Id = RecordNames::Id;

    /// What a record says of a parameter.
    enum class Aspect : std::uint8_t {
        uniform,    ///< Its present base.
        held,       ///< A flag: `Uniforms::Written::isHeld`.
        value,      ///< What the game has set it to since the program was compiled.
        overridden, ///< A flag: `ParameterProvenance::isOverride`.
    };

    /// A varying that is not made of floats.
    struct ObjectColumn {
        const Symbol* symbol;
        std::size_t index; ///< Among the ring's objects.
        Id name;
    };

    SystemNames(RecordNames& names, std::shared_ptr<const Program> program, std::size_t index);

    [[nodiscard]] Id of(Aspect aspect, const Symbol& symbol) {
        const std::size_t index = symbol.first + (symbol.initial.isNumeric() ? 0 : m_program->symbols.channelCount());
        std::optional<Id>& name = m_aspects[index][static_cast<std::size_t>(aspect)];
        return name ? *name : name.emplace(spell(aspect, symbol));
    }

    Id progress, breaks, capacity, place, aim, spentTrails;
    Id placed, fresh, startsAged;          ///< Flags.
    std::vector<Id> state, lists, columns; ///< In the program's order.
    std::vector<ObjectColumn> objectColumns;
    std::vector<const Symbol*> symbols;        ///< All of the program's.
    std::vector<const Symbol*> writtenSymbols; ///< Those with a uniform that effectors write.

private:
    static constexpr std::size_t aspectCount = 4;

    [[nodiscard]] Id spell(Aspect aspect, const Symbol& symbol);

    RecordNames& m_names;
    std::shared_ptr<const Program> m_program; ///< Owned, so that no other program takes its address.
    std::string m_prefix;
    std::vector<std::array<std::optional<Id>, aspectCount>> m_aspects; ///< By channel, and then by object.
};

/// The names of the records of plays. It adds to `all` those that are not there yet.
class PlayNames {
public:
    using Id = RecordNames::Id;

    explicit PlayNames(RecordNames& names) : all(names) {}

    /// `index` counts the systems of the instance's tree, parents first.
    [[nodiscard]] SystemNames& of(const Instance& instance, std::size_t index) {
        return m_systems.try_emplace({instance.program.get(), index}, all, instance.program, index).first->second;
    }

    RecordNames& all;
    const Id placing = all.idOf("placing");
    const Id source = all.idOf("source"); ///< The effect that an edited play with no file was made from.
    const Id ticket = all.idOf("ticket");
    const Id tag = all.idOf("tag");
    const Id quality = all.idOf("quality");
    const Id budgetShare = all.idOf("budget share");
    const Id sampled = all.idOf("sampled");
    const Id aim = all.idOf("aim");                ///< Of a sampled effect.
    const Id awaitsStop = all.idOf("awaits stop"); ///< A flag.
    const Id unplaced = all.idOf("unplaced");      ///< A flag.

private:
    std::map<std::pair<const Program*, std::size_t>, SystemNames> m_systems;
};

} // namespace mote::detail
