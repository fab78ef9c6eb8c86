#include "compile/compiled_effect.hpp"
#include "compile/compiler.hpp"
#include "definition/field_survey.hpp"
#include "play/manager_core.hpp"
#include "state/checksum.hpp"
#include "state/definition_records.hpp"
#include "state/gameplay_records.hpp"
#include "state/system_records.hpp"
#include "step/prefetch.hpp"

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

Records recordsOf(const ManagerCore& core, RecordNames& names, Words vacancies) {
    Records records;
    RecordWriter state{records, names.idOf("ledger")};
    ioManagerState(state, core.state);
    appendRecord(records, names.idOf("vacancies"), vacancies);
    RecordWriter generations{records, names.idOf("generations")};
    for (std::size_t index = 0; index < core.playCount; ++index) {
        generations(core.plays[index].generation);
    }
    writeQuality(records, names.idOf("quality"), core.state.quality);
    writeForces(records, names, core);
    writeKeys(records, names, core.keys);
    return records;
}

/// Replaces the records with those of a play that is alive.
void writePlay(Records& records, PlayNames& names, const ManagerCore& core, std::uint32_t index, bool forSnapshot) {
    const ManagerCore::Play& play = core.plays[index];
    records.clear();
    if (index + 1 < core.playCount && core.plays[index + 1].loan.system) {
        prefetchInstance(core.plays[index + 1].system().instance);
    }
    RecordWriter ticket{records, names.ticket};
    ticket(index);
    ioPlayState(ticket, play);
    writeFlag(records, names.awaitsStop, play.awaitsStop);
    if (play.tag != 0) {
        RecordWriter{records, names.tag}(play.tag);
    }
    play.sampled ? writeState(records, names, *play.sampled) : writeState(records, names, play.system(), forSnapshot);
}

Diagnostic leftOutOfSnapshot(const Error& error) {
    Diagnostic warning = error.diagnostics().front();
    warning.message = "the play is left out of the snapshot: " + warning.message;
    warning.severity = Diagnostic::Severity::warning;
    return warning;
}

/// Counts pools and copies of definitions before they are made, because a few bytes can ask for a large one.
class StorageBudget {
public:
    StorageBudget(const SavedState& state, Reading& reading)
        : m_limit(limits::storage + std::uint64_t{state.plays.size()} * bytesPerPlay) {
        std::set<const CompiledEffect*> sampled;
        std::set<std::size_t> used;
        for (const SavedState::Play& play : state.plays) {
            const LoadedEffect& loaded = reading.open(play).loaded;
            const CompiledEffect& effect = compiledOf(loaded.effect);
            // Each play takes on a changed file by itself.
            m_storage.bytes += used.insert(play.effect).second || loaded.hasChanged ? loaded.size : 0;
            // Sampled plays of one effect share a pool.
            if (!reading.play.contains(reading.names.sampled) || sampled.insert(&effect).second) {
                m_storage.add(effect.programs);
            }
            check();
        }
    }

    /// For a play that has come to have other programs than its effect.
    void add(const Instance& root, const LoadedEffect& loaded) {
        m_storage.bytes += loaded.size;
        forEachInstance(root, [&](const Instance& each) { m_storage.add(*each.program); });
        check();
    }

private:
    /// Beyond what one effect may take, so that the number of ordinary plays is not limited by their storage.
    static constexpr std::uint64_t bytesPerPlay = 128U << 10U;

    void check() const {
        if (m_storage.bytes > m_limit) {
            throw Error{"the snapshot's effects need " + std::to_string(m_storage.bytes) +
                        " bytes or more; the limit is " + std::to_string(m_limit)};
        }
    }

    std::uint64_t m_limit;
    Storage m_storage;
};

/// Plays that are not in the manager whose pool has lent their systems. They go back to that in the end.
struct BorrowedPlays {
    explicit BorrowedPlays(std::size_t count) : plays(count) {}
    BorrowedPlays(const BorrowedPlays&) = delete;
    BorrowedPlays& operator=(const BorrowedPlays&) = delete;
    ~BorrowedPlays() {
        for (ManagerCore::Play& play : plays) {
            if (play.loan.system) {
                SystemPool::giveBack(std::move(play.loan));
            }
        }
    }

    std::vector<ManagerCore::Play> plays;
};

void startPlay(ManagerCore& core, ManagerCore::Play& play, SavedEffect& effect, StorageBudget& budget,
               Reading& reading) {
    if (reading.play.contains(reading.names.sampled)) {
        play.sampled = readSampled(effect, reading);
        return;
    }
    play.loan = core.pool.take(effect.played, 0);
    System& root = play.system();
    if (readDifferences(root, reading)) {
        budget.add(root.instance, effect.loaded);
    }
    root.instance.surroundings = &core.surroundings;
    readState(root, effect, reading);
    if (const std::optional<Effect>& file = effect.loaded.file; file && root.source == file) {
        core.pool.move(play.loan, *file);
    }
}

} // namespace

SavedState capture(const Manager& manager, Catalog& catalog, Diagnostics& warnings) {
    const ManagerCore& core = ManagerAccess::core(manager);
    SavedState state;
    PlayNames names{state.names};
    DefinitionWriter definitions{names, catalog};
    std::vector<std::uint32_t> vacancies = core.vacancies;
    Records records;
    for (std::uint32_t index = 0; index < core.playCount; ++index) {
        const ManagerCore::Play& play = core.plays[index];
        const std::size_t savedBefore = state.plays.size();
        try {
            if (play.isPlaying() && play.isSaved) {
                writePlay(records, names, core, index, true);
                const std::size_t effect = play.sampled ? definitions.write(play.sampled->effect())
                                                        : definitions.write(records, play.system());
                state.plays.push_back({effect, records});
            }
        } catch (const Error& error) {
            warnings.push_back(leftOutOfSnapshot(error));
        }
        if (play.isPlaying() && state.plays.size() == savedBefore) {
            vacancies.push_back(index);
        }
    }
    state.manager = recordsOf(core, state.names, vacancies);
    return state;
}

void restore(Manager& manager, SavedState state, const LoadedCatalog& catalog, Diagnostics& warnings) {
    RecordIndex records{state.names};
    records.open(state.manager);
    RecordReader ledger = records.get(state.names.idOf("ledger"));
    ManagerCore::ManagerState own;
    ioManagerState(ledger, own);
    ledger.require(own.scaler.carry >= 0 && own.scaler.carry < 1);
    checkRange("the time scale", own.timeScale, {.min = 0, .max = limits::timeScale});
    own.quality = readQuality(records, state.names.idOf("quality"));
    std::vector<Surroundings::Force> forces = readForces(records, state.names, own.forcesAdded);
    PlayKeys keys = readKeys(records, state.names);

    const RecordReader vacancies = records.get(state.names.idOf("vacancies"));
    RecordReader generations = records.get(state.names.idOf("generations"));
    const std::size_t count = generations.rest().size();
    generations.require(count == vacancies.rest().size() + state.plays.size() && count <= limits::savedPlays);
    BorrowedPlays borrowed{count};
    std::ranges::for_each(borrowed.plays, std::ref(generations), &ManagerCore::Play::generation);

    std::vector<bool> isTaken(count);
    const auto claim = [&](std::uint32_t index) {
        vacancies.require(index < isTaken.size() && !isTaken[index]);
        isTaken[index] = true;
    };
    std::ranges::for_each(vacancies.rest(), claim);
    ManagerCore& core = ManagerAccess::core(manager);
    Reading reading{state.names, catalog, warnings};
    StorageBudget budget{state, reading};
    for (const SavedState::Play& each : state.plays) {
        SavedEffect& effect = reading.open(each);
        RecordReader ticket = reading.play.get(reading.names.ticket);
        std::uint32_t index = 0;
        ticket(index);
        claim(index);
        ManagerCore::Play& play = borrowed.plays[index];
        ioPlayState(ticket, play);
        checkRange("z", play.z);
        play.awaitsStop = reading.play.contains(reading.names.awaitsStop);
        if (auto in = reading.play.find(reading.names.tag)) {
            (*in)(play.tag);
        }
        startPlay(core, play, effect, budget, reading);
    }
    core.exchangePlays(borrowed.plays);
    core.state = own;
    core.vacancies.assign(vacancies.rest().begin(), vacancies.rest().end());
    core.surroundings.forces = std::move(forces);
    core.keys = std::move(keys);
    if (!core.surroundings.topics.empty()) {
        core.runStartsAgain(); // For the events of time 0.
    }
}

} // namespace detail

std::uint64_t Manager::checksum() const {
    detail::RecordNames all;
    detail::PlayNames names{all};
    detail::Checksum checksum{all};
    checksum.add(detail::recordsOf(*m_core, all, m_core->vacancies));
    detail::Records records;
    for (std::uint32_t index = 0; index < m_core->playCount; ++index) {
        if (m_core->plays[index].isPlaying()) {
            detail::writePlay(records, names, *m_core, index, false);
            checksum.add(records);
        }
    }
    return checksum.value();
}

} // namespace mote
