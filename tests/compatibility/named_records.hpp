#pragma once

#include "snapshot_format.hpp"

namespace mote::test {

using NamedRecords = std::map<std::string, std::vector<std::uint32_t>>;

inline NamedRecords named(const detail::Records& records, const detail::RecordNames& names) {
    NamedRecords all;
    detail::forEachRecord(records, names, [&](detail::RecordNames::Id name, detail::Words words) {
        all[names.all()[name]].assign(words.begin(), words.end());
    });
    return all;
}

/// Those of one play, with its effect's.
inline NamedRecords recordsIn(std::string_view snapshot, std::size_t play = 0) {
    const detail::SnapshotContents contents = detail::decodeSnapshot(snapshot);
    const detail::SavedState& state = contents.state;
    NamedRecords all = named(state.plays.at(play).records, state.names);
    all.merge(named(contents.effects[state.plays[play].effect].records, state.names));
    return all;
}

/// The snapshot with the records of its first play changed.
inline std::string withRecords(std::string_view snapshot, FunctionRef<void(NamedRecords&)> change) {
    detail::SnapshotContents contents = detail::decodeSnapshot(snapshot);
    detail::Records& records = contents.state.plays.at(0).records;
    NamedRecords all = named(records, contents.state.names);
    change(all);
    records.clear();
    for (const auto& [name, words] : all) {
        detail::appendRecord(records, contents.state.names.idOf(name), words);
    }
    return detail::encodeSnapshot(contents);
}

} // namespace mote::test
