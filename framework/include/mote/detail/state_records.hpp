#pragma once

#include "mote/definition.hpp"
#include "mote/detail/origin.hpp"
#include "mote/detail/records.hpp"
#include "mote/manager.hpp"

#include <optional>

/// Between running state and records. The names and layouts of the records are part of the snapshot format.
namespace mote::detail {

struct SavedState {
    struct Play {
        std::size_t effect = 0; ///< Its number in the catalog.
        Records records;
    };

    RecordNames names;
    Records manager;         ///< Empty for a system.
    std::vector<Play> plays; ///< One for a system.
};

/// Keeps what plays share, and what records cannot hold. Each function returns a number for records to refer to, the
/// same for equal things, or throws `Error` for what cannot be saved.
class Catalog {
public:
    virtual ~Catalog() = default;

    /// `origin` is null unless it came from a file.
    virtual std::size_t addEffect(const Definition& definition, const Origin* origin, Records records) = 0;
    /// A value that is not numeric.
    virtual std::size_t addValue(const Parameter& parameter) = 0;
};

/// Throws `Error` for a varying whose type has no records.
[[nodiscard]] SavedState capture(const ParticleSystem& system, Catalog& catalog);
/// Warns instead, and leaves that play out.
[[nodiscard]] SavedState capture(const Manager& manager, Catalog& catalog, Diagnostics& warnings);

struct LoadedEffect {
    Effect effect; ///< As it was saved, with the game's edits.
    std::optional<Origin> origin;
    std::optional<Effect> file; ///< What its file holds now, if that loads.
    bool hasChanged = false;    ///< That is another version.
    Records records;
    std::size_t size = 0; ///< Bytes of its definition's text, which stand for what a copy of that takes.
};

/// What a `Catalog` was given, by number. It has the effect of each play.
struct LoadedCatalog {
    std::vector<LoadedEffect> effects;
    std::vector<Value> values;
};

/// All or nothing: throws `Error` for records that do not fit. Warns of a changed file that a play cannot take on.
void restore(ParticleSystem& system, SavedState state, const LoadedCatalog& catalog, Diagnostics& warnings);
void restore(Manager& manager, SavedState state, const LoadedCatalog& catalog, Diagnostics& warnings);

} // namespace mote::detail
