#include "state/gameplay_records.hpp"

#include "definition/field_survey.hpp"

namespace mote::detail {
namespace {

template <class Io, class Force>
void ioForce(Io& io, Force& force) {
    const auto point = [&](auto& p) { io(p.x, p.y, p.z); };
    if constexpr (requires { force.area; }) {
        point(force.area.min);
        point(force.area.max);
        point(force.velocity);
        io(force.drag);
    } else if constexpr (requires { force.pull; }) {
        point(force.center);
        io(force.radius, force.strength, force.pull);
    } else {
        point(force.center);
        io(force.radius, force.speed);
    }
    io(force.duration);
}

template <class Io, class Entry>
void ioKey(Io& io, Entry& entry) {
    io(entry.key, entry.play.index, entry.play.generation, entry.age, entry.sinceEnd, entry.isUnconfirmed);
}

} // namespace

void writeQuality(Records& records, RecordNames::Id name, float quality) {
    if (quality != 1) {
        RecordWriter{records, name}(quality);
    }
}

float readQuality(const RecordIndex& records, RecordNames::Id name) {
    float quality = 1;
    if (auto in = records.find(name)) {
        (*in)(quality);
        checkQuality(quality);
    }
    return quality;
}

void writeForces(Records& records, RecordNames& names, const ManagerCore& core) {
    if (core.state.forcesAdded == 0) {
        return;
    }
    RecordWriter out{records, names.idOf("forces")};
    out(core.state.forcesAdded);
    for (const auto& [force, serial, age] : core.surroundings.forces) {
        out(static_cast<std::uint32_t>(force.index()), serial, age);
        std::visit([&](const auto& each) { ioForce(out, each); }, force);
    }
}

std::vector<Surroundings::Force> readForces(const RecordIndex& records, RecordNames& names, std::uint64_t& added) {
    std::vector<Surroundings::Force> forces;
    auto in = records.find(names.idOf("forces"));
    if (!in) {
        return forces;
    }
    const std::array<WorldForce, std::variant_size_v<WorldForce>> kinds{Blast{}, WindZone{}, Whirl{}};
    (*in)(added);
    while (!in->rest().empty()) {
        auto& [force, serial, age] = forces.emplace_back();
        std::uint32_t kind = 0;
        (*in)(kind, serial, age);
        in->require(kind < kinds.size() && forces.size() <= limits::worldForces);
        force = kinds[kind];
        std::visit([&](auto& each) { ioForce(*in, each); }, force);
        checkForce(force);
    }
    return forces;
}

void writeKeys(Records& records, RecordNames& names, const PlayKeys& keys) {
    if (keys.entries.empty()) {
        return;
    }
    RecordWriter out{records, names.idOf("keys")};
    for (const PlayKeys::Entry& entry : keys.entries) {
        ioKey(out, entry);
    }
}

PlayKeys readKeys(const RecordIndex& records, RecordNames& names) {
    PlayKeys keys;
    std::uint64_t last = 0;
    for (auto in = records.find(names.idOf("keys")); in && !in->rest().empty();) {
        PlayKeys::Entry& entry = keys.entries.emplace_back();
        ioKey(*in, entry);
        in->require(std::exchange(last, entry.key) < entry.key);
    }
    return keys;
}

} // namespace mote::detail
