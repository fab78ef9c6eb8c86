#include "compile/compiled_effect.hpp"
#include "compile/compiler.hpp"
#include "definition/field_survey.hpp"
#include "play/manager_core.hpp"
#include "state/record_io.hpp"
#include "state/system_records.hpp"
#include "state/version_records.hpp"

#include <algorithm>
#include <set>

namespace mote {
namespace detail {
namespace {

template <class Io, class ManagerState>
void ioManagerState(Io& io, ManagerState& state) {
    io(state.seed, state.serial, state.budget, state.scaler.carry, state.timeScale, state.paused);
    ioCounts(io, state.ended);
}

template <class Io, class PlayState>
void ioPlayState(Io& io, PlayState& play) {
    io(play.serial, play.layer, play.z, play.priority, play.keep, play.wasFinished);
}

CapturedManager captureCore(const ManagerCore& core, bool forSnapshot) {
    CapturedManager captured;
    RecordWriter state{captured.records, "ledger"};
    ioManagerState(state, core.state);
    captured.records["vacancies"] = core.vacancies;
    RecordWriter generations{captured.records, "generations"};
    for (std::uint32_t index = 0; index < core.playCount; ++index) {
        const ManagerCore::Play& play = core.plays[index];
        generations(play.generation);
        if (play.sampled) {
            const Effect& effect = play.sampled->effect();
            captured.plays.push_back(
                {forSnapshot ? effect.definition() : Definition{}, originOf(effect), recordsOf(*play.sampled)});
        } else if (play.loan.system) {
            captured.plays.push_back({forSnapshot ? play.loan.system->definition() : Definition{},
                                      fileOriginOf(play.system()), recordsOf(play.system(), forSnapshot)});
        } else {
            continue;
        }
        RecordWriter ticket{captured.plays.back().records, "ticket"};
        ticket(index);
        ioPlayState(ticket, play);
        if (play.awaitsStop) {
            captured.plays.back().records["awaits stop"];
        }
    }
    return captured;
}

/// Checked before any is made, because a few bytes can ask for a large pool.
void checkStorage(std::span<const LoadedSystem> plays) {
    Storage storage;
    std::set<const CompiledEffect*> sampled;
    for (const LoadedSystem& play : plays) {
        // Sampled plays of one effect share a pool.
        if (!play.records.contains("sampled") || sampled.insert(&compiledOf(play.effect)).second) {
            storage.add(compiledOf(play.effect).programs);
        }
    }
    if (storage.bytes > limits::storage) {
        throw Error{"the snapshot's effects need " + std::to_string(storage.bytes) + " bytes; the limit is " +
                    std::to_string(limits::storage)};
    }
}

void startPlay(ManagerCore& core, ManagerCore::Play& play, const LoadedSystem& loaded, const Provided& provided,
               Diagnostics& warnings) {
    const Effect effect = EffectAccess::withOrigin(loaded.effect, loaded.origin);
    if (loaded.records.contains("sampled")) {
        play.sampled = sampledFrom(effect, loaded, warnings);
    } else {
        play.loan = core.pool.take(effect, 0);
        play.system().instance.providedByManager = &provided;
        applyRecords(play.system(), loaded, warnings);
        if (loaded.file && play.system().source == loaded.file) {
            core.pool.move(play.loan, *loaded.file);
        }
    }
}

} // namespace

CapturedManager capture(const Manager& manager) {
    return captureCore(ManagerAccess::core(manager), true);
}

void restore(Manager& manager, const Records& records, std::span<const LoadedSystem> plays, Diagnostics& warnings) {
    checkStorage(plays);
    ManagerCore core;
    RecordReader state{records, "ledger"};
    ioManagerState(state, core.state);
    state.require(core.state.scaler.carry >= 0 && core.state.scaler.carry < 1);
    checkRange("the time scale", core.state.timeScale, {.min = 0, .max = limits::timeScale});

    const RecordReader vacancies{records, "vacancies"};
    RecordReader generations{records, "generations"};
    core.vacancies.assign(vacancies.rest().begin(), vacancies.rest().end());
    core.playCount = generations.rest().size();
    generations.require(core.playCount == core.vacancies.size() + plays.size() && core.playCount <= limits::savedPlays);
    core.plays.resize(core.playCount);
    std::ranges::for_each(core.plays, std::ref(generations), &ManagerCore::Play::generation);

    std::vector<bool> isTaken(core.playCount);
    const auto claim = [&](std::uint32_t index) {
        vacancies.require(index < isTaken.size() && !isTaken[index]);
        isTaken[index] = true;
    };
    std::ranges::for_each(core.vacancies, claim);
    for (const LoadedSystem& loaded : plays) {
        RecordReader ticket{loaded.records, "ticket"};
        std::uint32_t index = 0;
        ticket(index);
        claim(index);
        ManagerCore::Play& play = core.plays[index];
        ioPlayState(ticket, play);
        checkRange("z", play.z);
        play.awaitsStop = loaded.records.contains("awaits stop");
        startPlay(core, play, loaded, ManagerAccess::core(manager).provided, warnings);
    }
    ManagerAccess::core(manager).assign(core);
}

} // namespace detail

std::uint64_t Manager::checksum() const {
    const detail::CapturedManager captured = detail::captureCore(*m_core, false);
    std::uint64_t sum = detail::checksumOf(captured.records);
    for (const detail::CapturedSystem& play : captured.plays) {
        sum = detail::checksumOf(play.records, sum);
    }
    return sum;
}

} // namespace mote
