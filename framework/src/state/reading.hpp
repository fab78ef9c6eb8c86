#pragma once

#include "definition/effect_access.hpp"
#include "mote/detail/state_records.hpp"
#include "state/record_io.hpp"
#include "state/record_names.hpp"

namespace mote::detail {

/// What the restored plays of one effect share.
struct SavedEffect {
    const LoadedEffect& loaded;
    Effect played;                              ///< With its origin.
    std::shared_ptr<const Definition> marked{}; ///< With the authors of its effectors. Null until a play needs it.
};

/// What is at hand while the plays of one snapshot are restored.
class Reading {
public:
    Reading(RecordNames& all, const LoadedCatalog& catalog, Diagnostics& allWarnings)
        : names(all), play(all), effect(all), values(catalog.values), warnings(allWarnings) {
        for (const LoadedEffect& loaded : catalog.effects) {
            m_effects.push_back({loaded, EffectAccess::withOrigin(loaded.effect, loaded.origin)});
        }
    }

    /// Turns `play` to a play's records, and returns its effect.
    SavedEffect& open(const SavedState::Play& saved) {
        play.open(saved.records);
        return m_effects[saved.effect];
    }

    /// The effect whose number comes next in a record.
    [[nodiscard]] const Effect& readEffect(RecordReader& in) const {
        std::uint32_t number = 0;
        in(number);
        in.require(number < m_effects.size());
        return m_effects[number].played;
    }

    PlayNames names;
    RecordIndex play;
    RecordIndex effect; ///< For whoever needs an effect's records to open.
    std::span<const Value> values;
    Diagnostics& warnings;

private:
    std::vector<SavedEffect> m_effects;
};

} // namespace mote::detail
