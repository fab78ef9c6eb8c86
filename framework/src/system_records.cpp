#include "system_records.hpp"

#include "hash.hpp"
#include "inspector.hpp"
#include "install.hpp"
#include "lifecycle.hpp"
#include "particle_records.hpp"
#include "record_io.hpp"
#include "stepper.hpp"
#include "version_records.hpp"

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

/// Each is an empty record, which is there if it is set.
constexpr std::array<std::pair<const char*, bool Progress::*>, 3> startFlags{
    {{"placed", &Progress::placed}, {"fresh", &Progress::isFresh}, {"starts aged", &Progress::startsAged}}};

/// The game or an effector may have changed these.
bool isRecorded(const Program& program, const Symbol& symbol) {
    const auto first =
        program.writtenUniforms.begin() + static_cast<std::ptrdiff_t>(symbol.count() > 0 ? symbol.first : 0);
    return symbol.count() > 0 &&
           (symbol.declared || std::count(first, first + static_cast<std::ptrdiff_t>(symbol.count()), true) > 0);
}

void writeNode(Records& records, const std::string& prefix, const Node& node, bool forSnapshot) {
    const Program& program = *node.program;
    RecordWriter progress{records, prefix + "progress"};
    ioProgress(progress, node);
    for (std::size_t word = 0; word < program.state.size(); ++word) {
        RecordWriter{records, prefix + "state " + portableKey(program, program.state[word].key)}(node.state[word]);
    }
    for (std::size_t index = 0; index < program.lists.size(); ++index) {
        RecordWriter out{records, prefix + "list " + portableKey(program, program.lists[index])};
        std::ranges::for_each(node.lists[index], std::ref(out));
    }
    for (const auto& [name, flag] : startFlags) {
        if (forSnapshot && node.run.*flag) {
            records[prefix + name];
        }
    }
    if (program.strand || forSnapshot) {
        RecordWriter{records, prefix + "breaks"}(node.run.breaks);
    }
    for (const auto& [name, symbol] : program.symbols.all()) {
        if (isRecorded(program, symbol)) {
            RecordWriter out{records, (prefix + "uniform ").append(name)};
            std::for_each_n(node.baseUniforms() + symbol.first, symbol.count(), std::ref(out));
        }
    }
    for (const Parameter& parameter : node.parameters) {
        if (forSnapshot && parameter.provenance.isOverride) {
            records[prefix + "override " + parameter.name];
        }
    }
    for (std::size_t index = 0; forSnapshot && index < node.effectors.size(); ++index) {
        if (const EffectorEntry::Author author = node.effectors[index].author;
            author != EffectorEntry::Author::effect) {
            RecordWriter{records, prefix + "author " + std::to_string(index)}(author);
        }
    }
    writeParticles(records, prefix, node, forSnapshot);
}

/// State and uniforms that have no record stay as the reset left them.
void readNode(const Records& records, const std::string& prefix, Node& node) {
    const Program& program = *node.program;
    RecordReader progress{records, prefix + "progress"};
    ioProgress(progress, node);
    Progress& run = node.run;
    run.started = run.uniformsChanged = true;
    for (const auto& [name, flag] : startFlags) {
        run.*flag = records.contains(prefix + name);
    }
    run.placed |= run.moving;
    node.root().run.hasFreshChild |= run.isFresh;
    progress.require(run.timeline.mode <= Timeline::Mode::stopped && run.scaler.carry >= 0 && run.scaler.carry < 1 &&
                     std::min({run.clock, run.driven, run.unstepped}) >= Time{} &&
                     toSeconds(run.unstepped) <= limits::seconds);
    checkPose(node.departure);
    checkRange("timeScale", node.settings.timeScale, {.min = 0, .max = limits::timeScale});

    for (std::size_t index = 0; index < program.state.size(); ++index) {
        const Program::StateWord& word = program.state[index];
        if (auto in = RecordReader::find(records, prefix + "state " + portableKey(program, word.key))) {
            (*in)(node.state[index]);
            // Leaves room for an effector's sums.
            const auto value = static_cast<double>(std::bit_cast<std::int64_t>(node.state[index]));
            in->require(!word.isInteger || std::abs(value) < 0x1p61);
        }
    }
    for (std::size_t index = 0; index < program.lists.size(); ++index) {
        if (auto in = RecordReader::find(records, prefix + "list " + portableKey(program, program.lists[index]))) {
            node.lists[index].resize(in->rest().size());
            std::ranges::for_each(node.lists[index], std::ref(*in));
        }
    }
    if (auto in = RecordReader::find(records, prefix + "breaks")) {
        (*in)(run.breaks);
    }
    for (const auto& [name, symbol] : program.symbols.all()) {
        if (auto in = RecordReader::find(records, (prefix + "uniform ").append(name)); in && symbol.count() > 0) {
            std::for_each_n(node.baseUniforms() + symbol.first, symbol.count(), std::ref(*in));
        }
    }
    for (Parameter& parameter : node.parameters) {
        parameter.provenance.isOverride = records.contains(prefix + "override " + parameter.name);
    }
    for (std::size_t index = 0; index < node.effectors.size(); ++index) {
        if (auto in = RecordReader::find(records, prefix + "author " + std::to_string(index))) {
            (*in)(node.effectors[index].author);
        }
    }
}

/// What systems and sampled effects both have.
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
        if (!sampled.m_isPlaced) {
            records["unplaced"];
        }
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
        sampled.m_isPlaced = !records.contains("unplaced");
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
    if (forSnapshot) {
        writeVersion(records, root);
    }
    return records;
}

Records recordsOf(const SampledEffect& sampled) {
    return SampledAccess::records(sampled);
}

void applyRecords(ParticleSystem& system, const LoadedSystem& loaded, Diagnostics& warnings) {
    const Placing placing = Placing::read(loaded.records);
    system.reset(placing.seed);
    system.teleportTo(placing.pose);
    system.setTint(placing.tint);
    Node& root = NodeAccess::node(system);
    std::size_t index = 0;
    forEachNode(root, [&](Node& node) {
        const std::string prefix = std::to_string(index++) + ' ';
        readNode(loaded.records, prefix, node);
        refreshWorld(node);
        refreshUniforms(node);
        readParticles(loaded.records, prefix, node);
    });
    root.startIsDue = root.revived = false;
    followFile(root, loaded, warnings);
}

SampledEffect sampledFrom(const Effect& effect, const LoadedSystem& loaded, Diagnostics& warnings) {
    const Placing placing = Placing::read(loaded.records);
    SampledEffect sampled{effect, placing.seed};
    sampled.teleportTo(placing.pose);
    sampled.setTint(placing.tint);
    SampledAccess::read(loaded.records, sampled);
    try {
        if (loaded.hasChanged) {
            sampled.redefine(*loaded.file);
        }
    } catch (const Error& error) {
        warnings.push_back(staysAsSaved(loaded, error));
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
    return {&system, fileOriginOf(root), recordsOf(root, true)};
}

void restore(ParticleSystem& system, const LoadedSystem& loaded, Diagnostics& warnings) {
    Node& target = NodeAccess::node(system);
    requireRoot(target, "restoring state");

    ParticleSystem restored{NodeAccess::withOrigin(loaded.effect, loaded.origin)};
    NodeAccess::node(restored).provided = target.provided;
    NodeAccess::node(restored).providedByManager = target.providedByManager;
    applyRecords(restored, loaded, warnings);
    restoreTree(target, NodeAccess::node(restored));
}

} // namespace mote::detail

std::uint64_t mote::ParticleSystem::checksum() const {
    return detail::checksumOf(detail::recordsOf(*m_node, false));
}
