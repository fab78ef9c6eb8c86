#include "system_records.hpp"

#include "hash.hpp"
#include "inspector.hpp"
#include "install.hpp"
#include "lifecycle.hpp"
#include "mote/detail/type_names.hpp"
#include "record_io.hpp"
#include "stepper.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

template <class Io, class N>
void ioProgress(Io& io, N& node) {
    auto& run = node.run;
    auto& timeline = run.timeline;
    io(run.clock, run.driven, run.unstepped, run.scaler.carry, run.seed, run.emittedByHand);
    io(timeline.position, timeline.elapsed, timeline.pass, timeline.mode, timeline.untouched);
    io(run.expectsMore, run.paused, run.released, run.primed, run.advanced, run.moving);
    io(node.settings.timeScale, node.settings.enabled);
    ioCounts(io, run.counts);
    ioPose(io, node.departure);
}

template <class Io, class H>
void ioHistory(Io& io, H& history) {
    io(history.interval, history.newest);
    for (auto& point : history.points) {
        io(point.x, point.y, point.z);
    }
}

/// An effector's id does not last through a file, so records name it by its place in the list.
std::string portableKey(const Program& program, const std::string& key) {
    if (!key.starts_with('#')) {
        return key;
    }
    for (std::size_t stage = 0; stage < program.stages.size(); ++stage) {
        if (const std::string prefix = '#' + std::to_string(program.stages[stage].id) + '/'; key.starts_with(prefix)) {
            return '#' + std::to_string(stage) + '/' + key.substr(prefix.size());
        }
    }
    return key;
}

/// The game or an effector may have changed these.
bool isRecorded(const Program& program, const Symbol& symbol) {
    const auto first =
        program.writtenUniforms.begin() + static_cast<std::ptrdiff_t>(symbol.count() > 0 ? symbol.first : 0);
    return symbol.count() > 0 &&
           (symbol.declared || std::count(first, first + static_cast<std::ptrdiff_t>(symbol.count()), true) > 0);
}

std::vector<std::size_t> livingSlots(const Ring& ring) {
    std::vector<std::size_t> slots;
    slots.reserve(ring.living());
    for (std::size_t index = 0; index < ring.batchCount(); ++index) {
        const auto [first, count] = ring.batch(index);
        for (std::size_t slot = first; slot < first + count; ++slot) {
            if (ring.column(column::normalizedAge)[slot] < hole) {
                slots.push_back(slot);
            }
        }
    }
    return slots;
}

/// Returns false for a type that has no records.
bool writeObject(RecordWriter& out, const std::type_info& type, const void* object) {
    if (type == typeid(History)) {
        ioHistory(out, *static_cast<const History*>(object));
    } else if (type == typeid(int)) {
        out(*static_cast<const int*>(object));
    } else if (type == typeid(bool)) {
        out(*static_cast<const bool*>(object));
    } else if (type == typeid(std::string)) {
        const auto& text = *static_cast<const std::string*>(object);
        out(static_cast<std::uint32_t>(text.size()));
        std::ranges::for_each(text, [&](char letter) { out(static_cast<unsigned char>(letter)); });
    } else {
        return false;
    }
    return true;
}

void readObject(RecordReader& in, const std::type_info& type, void* object) {
    if (type == typeid(History)) {
        auto& history = *static_cast<History*>(object);
        ioHistory(in, history);
        in.require(history.newest == -1 || (history.newest >= 0 && history.newest <= 0x1p31f && history.interval > 0));
    } else if (type == typeid(int)) {
        in(*static_cast<int*>(object));
    } else if (type == typeid(bool)) {
        in(*static_cast<bool*>(object));
    } else {
        std::uint32_t length = 0;
        in(length);
        in.require(type == typeid(std::string) && length <= in.rest().size());
        auto& text = *static_cast<std::string*>(object);
        text.resize(length);
        std::ranges::for_each(text, [&](char& letter) { in(letter); });
    }
}

void writeNode(Records& records, const std::string& prefix, const Node& node, bool forSnapshot) {
    const Program& program = *node.program;
    RecordWriter progress{records, prefix + "progress"};
    ioProgress(progress, node);
    if (forSnapshot) {
        RecordWriter{records, prefix + "capacity"}(std::uint64_t{node.ring.capacity()});
        for (const Parameter& parameter : node.parameters) {
            if (parameter.provenance.isOverride) {
                records[prefix + "override " + parameter.name];
            }
        }
    }
    for (std::size_t word = 0; word < program.state.size(); ++word) {
        RecordWriter{records, prefix + "state " + portableKey(program, program.state[word].key)}(node.state[word]);
    }
    const std::vector<std::size_t> slots = livingSlots(node.ring);
    for (std::size_t c = 0; c < program.storedColumns.size(); ++c) {
        auto& words = records[prefix + "column " + portableKey(program, program.storedColumns[c])];
        words.resize(slots.size());
        std::ranges::transform(slots, words.begin(), [&](std::size_t slot) {
            return std::bit_cast<std::uint32_t>(node.ring.column(c)[slot]);
        });
    }
    for (const auto& [name, symbol] : program.symbols.all()) {
        if (isRecorded(program, symbol)) {
            RecordWriter out{records, (prefix + "uniform ").append(name)};
            std::for_each_n(node.baseUniforms() + symbol.first, symbol.count(), std::ref(out));
        } else if (const auto column = symbol.count() == 0 ? program.objectColumn(symbol.first) : std::nullopt) {
            RecordWriter out{records, (prefix + "objects ").append(name)};
            for (const std::size_t slot : slots) {
                if (!writeObject(out, symbol.initial.type(), node.ring.objects(*column).at(slot)) && forSnapshot) {
                    node.fail(quote(name) + " cannot be saved: a snapshot cannot hold a varying " +
                              typeName(symbol.initial.type()));
                }
            }
        }
    }
}

void readParticles(const Records& records, const std::string& prefix, Node& node) {
    const Program& program = *node.program;
    // The pool may have grown; it gets only as much as the particles in the records can have needed.
    std::uint64_t capacity = 0;
    RecordReader{records, prefix + "capacity"}(capacity);
    const std::size_t living = RecordReader{records, prefix + "column " + program.storedColumns[0]}.rest().size();
    node.ring.clear();
    makeRoom(node, std::min<std::uint64_t>(capacity, program.capacity + living));

    std::vector<RecordReader> columns;
    for (const std::string& key : program.storedColumns) {
        const RecordReader& in = columns.emplace_back(records, prefix + "column " + portableKey(program, key));
        in.require(in.rest().size() == columns[0].rest().size() && in.rest().size() <= node.ring.capacity());
    }
    for (const auto& [fixed, end] : {std::pair{column::normalizedAge, hole}, std::pair{column::birthLow, 0x1p24f}}) {
        // Floats that are not negative sort as their bits do.
        const auto endBits = std::bit_cast<std::uint32_t>(end);
        columns[fixed].require(
            std::ranges::all_of(columns[fixed].rest(), [&](std::uint32_t bits) { return bits < endBits; }));
    }
    std::vector<std::pair<ObjectArray*, RecordReader>> objects;
    for (const auto& [name, symbol] : program.symbols.all()) {
        if (const auto column = symbol.count() == 0 ? program.objectColumn(symbol.first) : std::nullopt) {
            objects.emplace_back(&node.ring.objects(*column),
                                 RecordReader{records, (prefix + "objects ").append(name)});
        }
    }

    const Workspace::Lease workspace;
    const Ring::Span spare = node.ring.spareCells();
    while (const std::size_t count = std::min(columns[0].rest().size(), spare.count)) {
        const BatchRunner batch{StepFrame{node}, *workspace, count};
        for (std::size_t c = 0; c < columns.size(); ++c) {
            std::for_each_n(batch.columns()[c], count, std::ref(columns[c]));
        }
        for (auto& [array, in] : objects) {
            for (std::size_t slot = 0; slot < count; ++slot) {
                readObject(in, array->type(), array->at(spare.first + slot));
            }
        }
        node.ring.append(batch.columns(), count, count);
    }
}

void readNode(const Records& records, const std::string& prefix, Node& node) {
    const Program& program = *node.program;
    RecordReader progress{records, prefix + "progress"};
    ioProgress(progress, node);
    Progress& run = node.run;
    run.started = run.uniformsChanged = true;
    progress.require(run.timeline.mode <= Timeline::Mode::stopped && run.scaler.carry >= 0 && run.scaler.carry < 1 &&
                     std::min({run.clock, run.driven, run.unstepped}) >= Time{} &&
                     toSeconds(run.unstepped) <= limits::seconds);
    checkPose(node.departure);
    checkRange("timeScale", node.settings.timeScale, {.min = 0, .max = limits::timeScale});

    for (std::size_t index = 0; index < program.state.size(); ++index) {
        const Program::StateWord& word = program.state[index];
        RecordReader in{records, prefix + "state " + portableKey(program, word.key)};
        in(node.state[index]);
        // Leaves room for an effector's sums.
        const double value = word.isInteger ? static_cast<double>(std::bit_cast<std::int64_t>(node.state[index])) : 0;
        in.require(std::abs(value) < 0x1p61);
    }
    for (const auto& [name, symbol] : program.symbols.all()) {
        if (isRecorded(program, symbol)) {
            RecordReader in{records, (prefix + "uniform ").append(name)};
            std::for_each_n(node.baseUniforms() + symbol.first, symbol.count(), std::ref(in));
        }
    }
    for (Parameter& parameter : node.parameters) {
        parameter.provenance.isOverride = records.contains(prefix + "override " + parameter.name);
    }
    readParticles(records, prefix, node);
}

/// What lasts even if the effect restarts.
struct Placing {
    std::uint64_t seed = 0;
    Pose pose;
    Color tint;
    bool stopped = false;
    bool paused = false;

    void write(Records& records) const {
        RecordWriter out{records, "placing"};
        out(seed, stopped, paused);
        ioPose(out, pose);
        ioColor(out, tint);
    }

    static Placing read(const Records& records) {
        RecordReader in{records, "placing"};
        Placing placing;
        in(placing.seed, placing.stopped, placing.paused);
        ioPose(in, placing.pose);
        ioColor(in, placing.tint);
        return placing;
    }
};

} // namespace

struct SampledAccess {
    static Records records(const SampledEffect& sampled) {
        Records records;
        Placing{sampled.m_seed, sampled.m_pose, sampled.m_tint, sampled.m_stop.has_value()}.write(records);
        RecordWriter out{records, "sampled"};
        out(sampled.m_time, sampled.m_stop.value_or(Time{-1}));
        ioPose(out, sampled.m_destination);
        for (const Waypoint& waypoint : sampled.m_way) {
            out(waypoint.time);
            ioPose(out, waypoint.pose);
        }
        return records;
    }

    static void read(const Records& records, SampledEffect& sampled) {
        RecordReader in{records, "sampled"};
        Time time{};
        Time stop{};
        Pose destination;
        in(time, stop);
        ioPose(in, destination);
        sampled.seek(time);
        sampled.moveTo(destination);
        in.require(stop <= time);
        sampled.m_stop = stop >= Time{} ? std::optional{stop} : std::nullopt;
        while (!in.rest().empty()) {
            Waypoint& waypoint = sampled.m_way.emplace_back();
            in(waypoint.time);
            ioPose(in, waypoint.pose);
            checkPose(waypoint.pose);
        }
        in.require(std::ranges::is_sorted(sampled.m_way, {}, &Waypoint::time));
    }
};

Records recordsOf(Node& root, bool forSnapshot) {
    requireRoot(root, "saving state");
    prepare(root);
    Records records;
    Placing{root.rootSeed, root.settings.pose, root.settings.tint, root.run.timeline.mode == Timeline::Mode::stopped,
            root.run.paused}
        .write(records);
    std::size_t index = 0;
    forEachNode(root, [&](const Node& node) { writeNode(records, std::to_string(index++) + ' ', node, forSnapshot); });
    return records;
}

Records recordsOf(const SampledEffect& sampled) {
    return SampledAccess::records(sampled);
}

void applyRecords(ParticleSystem& system, const LoadedSystem& loaded) {
    const Placing placing = Placing::read(loaded.records);
    system.reset(placing.seed);
    system.teleportTo(placing.pose);
    system.setTint(placing.tint);
    if (loaded.restarts) {
        system.setPaused(placing.paused);
        if (placing.stopped) {
            system.stop();
        }
        return;
    }
    Node& root = NodeAccess::node(system);
    std::size_t index = 0;
    forEachNode(root, [&](Node& node) {
        readNode(loaded.records, std::to_string(index++) + ' ', node);
        refreshUniforms(node);
    });
    root.startIsDue = root.revived = false;
    refreshWorld(root);
}

SampledEffect sampledFrom(const Effect& effect, const LoadedSystem& loaded) {
    const Placing placing = Placing::read(loaded.records);
    SampledEffect sampled{effect, placing.seed};
    sampled.teleportTo(placing.pose);
    sampled.setTint(placing.tint);
    if (!loaded.restarts) {
        SampledAccess::read(loaded.records, sampled);
    } else if (placing.stopped) {
        sampled.stop();
    }
    return sampled;
}

std::uint64_t checksumOf(const Records& records, std::uint64_t seed) {
    for (const auto& [name, words] : records) {
        seed = mix(mix(seed, name), words.size());
        for (const std::uint32_t word : words) {
            seed = (std::rotl(seed, 29) ^ word) * 0x9e3779b97f4a7c15U;
        }
    }
    return mix(seed, records.size());
}

CapturedSystem capture(const ParticleSystem& system) {
    Node& root = NodeAccess::node(system);
    return {&system, root.origin(), recordsOf(root, true)};
}

void restore(ParticleSystem& system, const LoadedSystem& loaded) {
    Node& target = NodeAccess::node(system);
    requireRoot(target, "restoring state");

    ParticleSystem restored{NodeAccess::withOrigin(loaded.effect, loaded.origin)};
    applyRecords(restored, loaded);
    restoreTree(target, NodeAccess::node(restored));
}

} // namespace mote::detail

std::uint64_t mote::ParticleSystem::checksum() const {
    return detail::checksumOf(detail::recordsOf(*m_node, false));
}
