#pragma once

#include "play/system.hpp"
#include "state/reading.hpp"

/// A play's definition is saved in two parts: the effect that its programs were compiled from, which is written once
/// for all its plays, and records of what the game has changed since without compiling.
namespace mote::detail {

class DefinitionWriter {
public:
    DefinitionWriter(PlayNames& names, Catalog& catalog) : m_names(names), m_catalog(catalog) {}

    /// Writes how a valid tree differs from its effect, and returns that effect's number in the catalog.
    [[nodiscard]] std::size_t write(Records& records, const System& root);
    /// For a sampled play, which differs in nothing.
    [[nodiscard]] std::size_t write(const Effect& effect);

private:
    void writeDifferences(Records& records, SystemNames& names, const System& system);
    /// The number of the effect that `m_key` stands for. `add` is called if that is new.
    [[nodiscard]] std::size_t numberOfKey(FunctionRef<std::size_t()> add);

    PlayNames& m_names;
    Catalog& m_catalog;
    std::vector<const void*> m_key; ///< The addresses of the shared, immutable things that the present play is made of.
    std::map<std::vector<const void*>, std::size_t> m_effects;
};

/// Gives a fresh play of its effect the values, and its children the places, that the records hold. Returns whether
/// that took other programs, as it may where an earlier release needed none.
bool readDifferences(System& root, Reading& reading);

} // namespace mote::detail
