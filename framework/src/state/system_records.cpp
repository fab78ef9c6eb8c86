#include "state/system_records.hpp"

#include "base/failures.hpp"
#include "definition/field_survey.hpp"
#include "definition/parameters.hpp"
#include "play/changes.hpp"
#include "play/copying.hpp"
#include "state/checksum.hpp"
#include "state/definition_records.hpp"
#include "state/gameplay_records.hpp"
#include "state/particle_records.hpp"
#include "state/version_records.hpp"
#include "step/lifecycle.hpp"
#include "step/prefetch.hpp"
#include "step/uniform_values.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

using Aspect = SystemNames::Aspect;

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

void writeAim(Records& records, RecordNames::Id name, std::optional<Vec3> aim) {
    if (aim) {
        RecordWriter{records, name}(aim->x, aim->y, aim->z);
    }
}

std::optional<Vec3> readAim(const RecordIndex& records, RecordNames::Id name) {
    std::optional<Vec3> aim;
    if (auto in = records.find(name)) {
        aim.emplace();
        (*in)(aim->x, aim->y, aim->z);
        checkRange("the target", *aim);
    }
    return aim;
}

/// What decides how later changes take effect, and so is no part of a checksum.
void writeStartState(Records& records, SystemNames& names, const Instance& instance) {
    writeFlag(records, names.placed, instance.emitter.isPlaced);
    writeFlag(records, names.fresh, !instance.progress.hasAdvanced() && hasParentAdvanced(instance));
    writeFlag(records, names.startsAged, instance.progress.phase == Phase::aged);
    for (const Symbol* symbol : names.writtenSymbols) {
        writeFlag(records, names.of(Aspect::held, *symbol),
                  std::ranges::any_of(instance.uniforms.written, [&](const Uniforms::Written& written) {
                      return written.isHeld && written.channel - symbol->first < symbol->count();
                  }));
    }
}

void readStartState(const RecordIndex& records, SystemNames& names, Instance& instance, bool advanced) {
    instance.emitter.isPlaced = records.contains(names.placed) || instance.emitter.isMoving;
    const bool isRunning = advanced || (hasParentAdvanced(instance) && !records.contains(names.fresh));
    const bool isAged = isRunning && instance.parent == nullptr && records.contains(names.startsAged);
    instance.progress.phase = isAged ? Phase::aged : isRunning ? Phase::running : Phase::atStart;
    for (const Symbol* symbol : names.writtenSymbols) {
        const bool isHeld = records.contains(names.of(Aspect::held, *symbol));
        for (Uniforms::Written& written : instance.uniforms.written) {
            written.isHeld |= isHeld && written.channel - symbol->first < symbol->count();
        }
    }
}

/// Those that the game or an effector may have changed.
void writeUniforms(Records& records, SystemNames& names, const System& system) {
    const auto write = [&](const Symbol& symbol) {
        RecordWriter{records, names.of(Aspect::uniform, symbol)}.floats<float>(
            {system.instance.uniforms.base() + symbol.first, symbol.count()});
    };
    for (const Parameter& parameter : system.parameters) {
        if (parameter.value.isNumeric()) {
            write(*system.instance.program->symbols.find(parameter.name));
        }
    }
    for (const Symbol* symbol : names.writtenSymbols) {
        if (findParameter(system.parameters, symbol->name) == nullptr) {
            write(*symbol);
        }
    }
}

/// Many systems do not fit the caches together, and each is in many small pieces.
void prefetchRecorded(const System& system) {
    hwy::Prefetch(system.parameters.data());
    hwy::Prefetch(system.instance.state.words.data());
    prefetchChildren(system.instance);
}

void writeInstance(Records& records, SystemNames& names, const System& system, bool forSnapshot) {
    const Instance& instance = system.instance;
    prefetchRecorded(system);
    RecordWriter progress{records, names.progress};
    const bool advanced = instance.progress.hasAdvanced() && !hasParentAdvanced(instance);
    ioProgress(progress, instance, advanced);
    for (std::size_t index = 0; index < names.state.size(); ++index) {
        RecordWriter{records, names.state[index]}(instance.state.words[index]);
    }
    for (std::size_t index = 0; index < names.lists.size(); ++index) {
        RecordWriter{records, names.lists[index]}.floats(instance.state.lists[index].floats());
    }
    if (forSnapshot) {
        writeStartState(records, names, instance);
    }
    if (instance.program->strand || forSnapshot) {
        RecordWriter{records, names.breaks}(instance.progress.breaks);
    }
    writeAim(records, names.aim, instance.emitter.aim);
    writeUniforms(records, names, system);
    writeParticles(records, names, instance, forSnapshot);
}

/// State and uniforms that have no record stay as the reset left them.
void readInstance(const RecordIndex& records, SystemNames& names, Instance& instance) {
    const Program& program = *instance.program;
    RecordReader saved = records.get(names.progress);
    bool advanced = false;
    ioProgress(saved, instance, advanced);
    readStartState(records, names, instance, advanced);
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
        if (auto in = records.find(names.state[index])) {
            (*in)(instance.state.words[index]);
            // Leaves room for an effector's sums.
            const auto value = static_cast<double>(std::bit_cast<std::int64_t>(instance.state.words[index]));
            in->require(!word.isInteger || std::abs(value) < 0x1p61);
        }
    }
    for (std::size_t index = 0; index < program.lists.size(); ++index) {
        if (auto in = records.find(names.lists[index])) {
            std::vector<float>& list = instance.state.lists[index].own();
            list.resize(in->rest().size());
            std::ranges::for_each(list, std::ref(*in));
        }
    }
    if (auto in = records.find(names.breaks)) {
        (*in)(progress.breaks);
    }
    instance.emitter.aim = readAim(records, names.aim);
    for (const Symbol* symbol : names.symbols) {
        if (auto in = records.find(names.of(Aspect::uniform, *symbol)); in && symbol->count() > 0) {
            std::for_each_n(instance.uniforms.base() + symbol->first, symbol->count(), std::ref(*in));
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

    void write(RecordWriter out) const {
        out(seed, stopped, paused);
        ioPose(out, pose);
        ioColor(out, tint);
    }

    static Placing read(RecordReader in) {
        Placing placing;
        in(placing.seed, placing.stopped, placing.paused);
        ioPose(in, placing.pose);
        ioColor(in, placing.tint);
        return placing;
    }
};

} // namespace

struct SampledAccess {
    static void write(Records& records, const PlayNames& names, const SampledEffect& sampled) {
        Placing{sampled.m_seed, sampled.m_pose, sampled.m_tint, sampled.m_stop.has_value()}.write(
            {records, names.placing});
        writeFlag(records, names.unplaced, !sampled.m_isPlaced);
        writeAim(records, names.aim, sampled.m_aim);
        writeQuality(records, names.quality, sampled.m_quality);
        RecordWriter out{records, names.sampled};
        out(sampled.m_time, sampled.m_stop.value_or(Time{-1}));
        ioPose(out, sampled.m_destination);
        for (const Waypoint& waypoint : sampled.m_path) {
            out(waypoint.time);
            ioPose(out, waypoint.pose);
        }
    }

    static void read(const RecordIndex& records, const PlayNames& names, SampledEffect& sampled) {
        RecordReader in = records.get(names.sampled);
        Time time{};
        Time stop{};
        Pose destination;
        in(time, stop);
        ioPose(in, destination);
        sampled.seek(time);
        sampled.moveTo(destination);
        sampled.m_isPlaced = !records.contains(names.unplaced);
        sampled.m_aim = readAim(records, names.aim);
        sampled.m_quality = readQuality(records, names.quality);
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

void writeState(Records& records, PlayNames& names, const System& root, bool forSnapshot) {
    root.requireRoot("saving state");
    rethrowIfAny(root.failure);
    const Instance& top = root.instance;
    Placing{top.rootSeed, top.settings.pose, top.settings.tint, top.progress.timeline.mode == Timeline::Mode::stopped,
            top.progress.paused}
        .write({records, names.placing});
    writeQuality(records, names.quality, top.quality);
    writeQuality(records, names.budgetShare, top.budgetShare);
    std::size_t index = 0;
    forEachInTree(root, [&](const System& system) {
        writeInstance(records, names.of(system.instance, index++), system, forSnapshot);
    });
}

void writeState(Records& records, const PlayNames& names, const SampledEffect& sampled) {
    SampledAccess::write(records, names, sampled);
}

void readState(System& root, SavedEffect& effect, Reading& reading) {
    const Placing placing = Placing::read(reading.play.get(reading.names.placing));
    checkRange("tint", placing.tint);
    root.instance.rootSeed = placing.seed;
    root.instance.quality = readQuality(reading.play, reading.names.quality);
    root.instance.budgetShare = readQuality(reading.play, reading.names.budgetShare);
    root.instance.settings.tint = placing.tint;
    setPose(root, placing.pose);
    rewindTree(root.instance);
    std::size_t index = 0;
    forEachInstance(root.instance, [&](Instance& instance) {
        SystemNames& names = reading.names.of(instance, index++);
        readInstance(reading.play, names, instance);
        refreshWorld(instance);
        refreshUniforms(instance);
        readParticles(reading.play, names, instance);
        instance.ring.allocate();
    });
    root.instance.isRevived = false;
    readVersion(root, effect, reading);
}

SampledEffect readSampled(const SavedEffect& effect, Reading& reading) {
    const Placing placing = Placing::read(reading.play.get(reading.names.placing));
    SampledEffect sampled{effect.played, placing.seed};
    sampled.teleportTo(placing.pose);
    sampled.setTint(placing.tint);
    SampledAccess::read(reading.play, reading.names, sampled);
    try {
        if (effect.loaded.hasChanged) {
            sampled.redefine(*effect.loaded.file);
        }
    } catch (const Error& error) {
        reading.warnings.push_back(staysAsSaved(effect.loaded, error));
    }
    return sampled;
}

SavedState capture(const ParticleSystem& system, Catalog& catalog) {
    const System& root = SystemAccess::of(system);
    SavedState state;
    PlayNames names{state.names};
    SavedState::Play& play = state.plays.emplace_back();
    writeState(play.records, names, root, true);
    play.effect = DefinitionWriter{names, catalog}.write(play.records, root);
    return state;
}

void restore(ParticleSystem& system, SavedState state, const LoadedCatalog& catalog, Diagnostics& warnings) {
    System& target = SystemAccess::of(system);
    target.requireRoot("restoring state");

    Reading reading{state.names, catalog, warnings};
    SavedEffect& effect = reading.open(state.plays.front());
    System restored;
    instantiate(restored, effect.played, 0);
    readDifferences(restored, reading);
    restored.instance.provided = target.instance.provided;
    restored.instance.surroundings = target.instance.surroundings;
    readState(restored, effect, reading);
    restoreTree(target, restored);
}

} // namespace mote::detail

std::uint64_t mote::ParticleSystem::checksum() const {
    detail::RecordNames all;
    detail::PlayNames names{all};
    detail::Records records;
    detail::writeState(records, names, *m_system, false);
    detail::Checksum checksum{all};
    checksum.add(records);
    return checksum.value();
}
