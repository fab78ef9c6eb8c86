#include "state/system_records.hpp"

#include "base/failures.hpp"
#include "base/hash.hpp"
#include "definition/effect_access.hpp"
#include "definition/field_survey.hpp"
#include "definition/parameters.hpp"
#include "play/changes.hpp"
#include "play/copying.hpp"
#include "state/particle_records.hpp"
#include "state/record_io.hpp"
#include "state/version_records.hpp"
#include "step/lifecycle.hpp"
#include "step/uniform_values.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

/// `advanced` says that the system has advanced and its parent, if it has one, has not.
template <class Io, class InstanceOrConst, class Flag>
void ioProgress(Io& io, InstanceOrConst& instance, Flag& advanced) {
    auto& progress = instance.progress;
    auto& timeline = progress.timeline;
    bool hasReset = true; // The format has this word, which says nothing now.
    io(progress.clock, progress.driven, progress.unstepped, progress.scaler.carry, progress.seed,
       progress.emittedByHand);
    io(timeline.position, timeline.elapsed, timeline.pass, timeline.mode, timeline.untouched);
    io(progress.expectsMore, progress.paused, progress.released, hasReset, advanced, instance.emitter.isMoving);
    io(instance.settings.timeScale, instance.settings.enabled);
    ioCounts(io, progress.counts);
    ioPose(io, instance.emitter.departure);
}

bool hasParentAdvanced(const Instance& instance) {
    return instance.parent != nullptr && instance.parent->progress.hasAdvanced();
}

/// A flag is an empty record, which is there if it is set.
void writeFlag(Records& records, const std::string& name, bool isSet) {
    if (isSet) {
        records[name];
    }
}

/// What decides how later changes take effect, and so is no part of a checksum.
void writeStartState(Records& records, const std::string& prefix, const Instance& instance) {
    writeFlag(records, prefix + "placed", instance.emitter.isPlaced);
    writeFlag(records, prefix + "fresh", !instance.progress.hasAdvanced() && hasParentAdvanced(instance));
    writeFlag(records, prefix + "starts aged", instance.progress.phase == Phase::aged);
    for (const auto& [name, symbol] : instance.program->symbols.all()) {
        writeFlag(records, (prefix + "held ").append(name),
                  std::ranges::any_of(instance.uniforms.written, [&, &own = symbol](const auto& written) {
                      return written.isHeld && written.channel - own.first < own.count();
                  }));
    }
}

void readStartState(const Records& records, const std::string& prefix, Instance& instance, bool advanced) {
    instance.emitter.isPlaced = records.contains(prefix + "placed") || instance.emitter.isMoving;
    const bool isRunning = advanced || (hasParentAdvanced(instance) && !records.contains(prefix + "fresh"));
    const bool isAged = isRunning && instance.parent == nullptr && records.contains(prefix + "starts aged");
    instance.progress.phase = isAged ? Phase::aged : isRunning ? Phase::running : Phase::atStart;
    for (const auto& [name, symbol] : instance.program->symbols.all()) {
        if (symbol.count() > 0 && records.contains((prefix + "held ").append(name))) {
            instance.uniforms.set(symbol, symbol.initial, true);
        }
    }
}

/// The game or an effector may have changed these.
bool isRecorded(const System& system, const Symbol& symbol) {
    const Program& program = *system.instance.program;
    return symbol.count() > 0 && (findParameter(system.parameters, symbol.name) != nullptr ||
                                  std::ranges::any_of(program.writtenUniforms, [&](std::size_t channel) {
                                      return channel - symbol.first < symbol.count();
                                  }));
}

void writeInstance(Records& records, const std::string& prefix, const System& system, bool forSnapshot) {
    const Instance& instance = system.instance;
    const Program& program = *instance.program;
    RecordWriter progress{records, prefix + "progress"};
    const bool advanced = instance.progress.hasAdvanced() && !hasParentAdvanced(instance);
    ioProgress(progress, instance, advanced);
    for (std::size_t word = 0; word < program.state.size(); ++word) {
        RecordWriter{records,
                     prefix + "state " + portableKey(program, program.state[word].key)}(instance.state.words[word]);
    }
    for (std::size_t index = 0; index < program.lists.size(); ++index) {
        RecordWriter out{records, prefix + "list " + portableKey(program, program.lists[index].key)};
        std::ranges::for_each(instance.state.lists[index], std::ref(out));
    }
    if (forSnapshot) {
        writeStartState(records, prefix, instance);
    }
    if (program.strand || forSnapshot) {
        RecordWriter{records, prefix + "breaks"}(instance.progress.breaks);
    }
    for (const auto& [name, symbol] : program.symbols.all()) {
        if (isRecorded(system, symbol)) {
            RecordWriter out{records, (prefix + "uniform ").append(name)};
            std::for_each_n(instance.uniforms.base() + symbol.first, symbol.count(), std::ref(out));
        }
    }
    writeParticles(records, prefix, instance, forSnapshot);
}

/// State and uniforms that have no record stay as the reset left them.
void readInstance(const Records& records, const std::string& prefix, Instance& instance) {
    const Program& program = *instance.program;
    RecordReader saved{records, prefix + "progress"};
    bool advanced = false;
    ioProgress(saved, instance, advanced);
    readStartState(records, prefix, instance, advanced);
    Progress& progress = instance.progress;
    instance.uniforms.isChanged = true;
    saved.require(progress.timeline.mode <= Timeline::Mode::stopped && progress.scaler.carry >= 0 &&
                  progress.scaler.carry < 1 &&
                  std::min({progress.clock, progress.driven, progress.unstepped}) >= Time{} &&
                  toSeconds(progress.unstepped) <= limits::seconds);
    checkPose(instance.emitter.departure);
    checkRange("timeScale", instance.settings.timeScale, {.min = 0, .max = limits::timeScale});

    for (std::size_t index = 0; index < program.state.size(); ++index) {
        const Program::StateWord& word = program.state[index];
        if (auto in = RecordReader::find(records, prefix + "state " + portableKey(program, word.key))) {
            (*in)(instance.state.words[index]);
            // Leaves room for an effector's sums.
            const auto value = static_cast<double>(std::bit_cast<std::int64_t>(instance.state.words[index]));
            in->require(!word.isInteger || std::abs(value) < 0x1p61);
        }
    }
    for (std::size_t index = 0; index < program.lists.size(); ++index) {
        if (auto in = RecordReader::find(records, prefix + "list " + portableKey(program, program.lists[index].key))) {
            instance.state.lists[index].resize(in->rest().size());
            std::ranges::for_each(instance.state.lists[index], std::ref(*in));
        }
    }
    if (auto in = RecordReader::find(records, prefix + "breaks")) {
        (*in)(progress.breaks);
    }
    for (const auto& [name, symbol] : program.symbols.all()) {
        if (auto in = RecordReader::find(records, (prefix + "uniform ").append(name)); in && symbol.count() > 0) {
            std::for_each_n(instance.uniforms.base() + symbol.first, symbol.count(), std::ref(*in));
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
        for (const Waypoint& waypoint : sampled.m_path) {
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
            Waypoint& waypoint = sampled.m_path.emplace_back();
            in(waypoint.time);
            ioPose(in, waypoint.pose);
            checkPose(waypoint.pose);
        }
        in.require(std::ranges::is_sorted(sampled.m_path, {}, &Waypoint::time));
    }
};

Records recordsOf(const System& root, bool forSnapshot) {
    root.requireRoot("saving state");
    rethrowIfAny(root.failure);
    const Instance& top = root.instance;
    Records records;
    Placing{top.rootSeed, top.settings.pose, top.settings.tint, top.progress.timeline.mode == Timeline::Mode::stopped,
            top.progress.paused}
        .write(records);
    std::size_t index = 0;
    forEachInTree(root, [&](const System& system) { writeInstance(records, prefixOf(index++), system, forSnapshot); });
    if (forSnapshot) {
        writeVersion(records, root);
    }
    return records;
}

Records recordsOf(const SampledEffect& sampled) {
    return SampledAccess::records(sampled);
}

void applyRecords(System& root, const LoadedSystem& loaded, Diagnostics& warnings) {
    const Placing placing = Placing::read(loaded.records);
    checkRange("tint", placing.tint);
    root.instance.rootSeed = placing.seed;
    root.instance.settings.tint = placing.tint;
    setPose(root, placing.pose);
    rewindTree(root.instance);
    std::size_t index = 0;
    forEachInstance(root.instance, [&](Instance& instance) {
        const std::string prefix = prefixOf(index++);
        readInstance(loaded.records, prefix, instance);
        refreshWorld(instance);
        refreshUniforms(instance);
        readParticles(loaded.records, prefix, instance);
        instance.ring.allocate();
    });
    root.instance.isRevived = false;
    readVersion(root, loaded, warnings);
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
    const System& root = SystemAccess::of(system);
    return {system.definition(), fileOriginOf(root), recordsOf(root, true)};
}

void restore(ParticleSystem& system, const LoadedSystem& loaded, Diagnostics& warnings) {
    System& target = SystemAccess::of(system);
    target.requireRoot("restoring state");

    System restored;
    instantiate(restored, EffectAccess::withOrigin(loaded.effect, loaded.origin), 0);
    restored.instance.provided = target.instance.provided;
    restored.instance.providedByManager = target.instance.providedByManager;
    applyRecords(restored, loaded, warnings);
    restoreTree(target, restored);
}

} // namespace mote::detail

std::uint64_t mote::ParticleSystem::checksum() const {
    return detail::checksumOf(detail::recordsOf(*m_system, false));
}
