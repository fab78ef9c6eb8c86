#include "snapshot_migration.hpp"

namespace mote::detail {
namespace {

/// These are "file PATH" and "SYSTEM author EFFECTOR", which version 1 keeps with each play.
bool isOfEffect(std::string_view name) {
    return name.starts_with("file ") || name.substr(name.find(' ') + 1).starts_with("author ");
}

void readNamedRecords(BodyReader& in, RecordNames& names, Records& own, Records& effects) {
    in.list([&] {
        const auto name = in.array<std::string>();
        appendRecord(isOfEffect(name) ? effects : own, names.idOf(name), in.array<std::vector<std::uint32_t>>());
    });
}

} // namespace

SnapshotContents readVersion1(BodyReader& in) {
    SnapshotContents contents{in.number() != 0};
    SavedState& state = contents.state;
    readNamedRecords(in, state.names, state.manager, state.manager);
    ContentsBuilder builder{contents};
    in.list([&] {
        PackedEffect definition{in.array<std::string>(), {}};
        in.list([&] { definition.images.push_back(in.image()); });
        const Origin origin = in.origin();
        SavedState::Play& play = state.plays.emplace_back();
        Records effects;
        readNamedRecords(in, state.names, play.records, effects);
        play.effect = builder.addEffect(std::move(definition), origin, std::move(effects));
    });
    return contents;
}

} // namespace mote::detail
