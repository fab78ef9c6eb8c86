#include "inspector.hpp"
#include "manager_core.hpp"
#include "record_io.hpp"
#include "system_records.hpp"
#include "version_records.hpp"

#include <algorithm>
#include <set>

namespace mote {
namespace detail {
namespace {

template <class Io, class Ledger>
void ioLedger(Io& io, Ledger& ledger) {
    io(ledger.seed, ledger.serial, ledger.budget, ledger.scaler.carry, ledger.timeScale, ledger.paused);
    ioCounts(io, ledger.ended);
}

template <class Io, class Ticket>
void ioTicket(Io& io, Ticket& ticket) {
    io(ticket.serial, ticket.layer, ticket.z, ticket.priority, ticket.keep, ticket.wasFinished);
}

CapturedManager captureCore(const ManagerCore& core, bool forSnapshot) {
    CapturedManager captured;
    RecordWriter ledger{captured.records, "ledger"};
    ioLedger(ledger, core.ledger);
    captured.records["vacancies"] = core.vacancies;
    RecordWriter generations{captured.records, "generations"};
    for (std::uint32_t index = 0; index < core.slotsUsed; ++index) {
        const ManagerCore::Play& play = core.plays[index];
        generations(play.generation);
        if (play.sampled) {
            const Effect& effect = play.sampled->effect();
            captured.plays.push_back(
                {NodeAccess::prototype(effect).get(), NodeAccess::origin(effect).get(), recordsOf(*play.sampled)});
        } else if (play.instance.system) {
            captured.plays.push_back(
                {play.instance.system.get(), fileOriginOf(play.node()), recordsOf(play.node(), forSnapshot)});
        } else {
            continue;
        }
        RecordWriter ticket{captured.plays.back().records, "ticket"};
        ticket(index);
        ioTicket(ticket, play);
        if (play.awaitsStop) {
            captured.plays.back().records["awaits stop"];
        }
    }
    return captured;
}

/// Checked before any is made, because a few bytes can ask for a large pool.
void checkStorage(std::span<const LoadedSystem> plays) {
    std::uint64_t bytes = 0;
    std::set<const ParticleSystem*> sampled;
    for (const LoadedSystem& play : plays) {
        // Sampled plays of one effect share a pool.
        if (!play.records.contains("sampled") || sampled.insert(NodeAccess::prototype(play.effect).get()).second) {
            forEachNode(nodeOf(play.effect),
                        [&](const Node& node) { bytes += node.program->capacity * node.program->bytesPerParticle; });
        }
    }
    if (bytes > limits::storage) {
        throw Error{"the snapshot's effects need " + std::to_string(bytes) + " bytes; the limit is " +
                    std::to_string(limits::storage)};
    }
}

void startPlay(ManagerCore& core, ManagerCore::Play& play, const LoadedSystem& loaded, const Provided& provided,
               Diagnostics& warnings) {
    const Effect effect = NodeAccess::withOrigin(loaded.effect, loaded.origin);
    if (loaded.records.contains("sampled")) {
        play.sampled = sampledFrom(effect, loaded, warnings);
    } else {
        play.instance = core.pool.take(effect);
        play.node().providedByManager = &provided;
        applyRecords(*play.instance.system, loaded, warnings);
        if (loaded.file && play.node().effect == loaded.file) {
            core.pool.move(play.instance, *loaded.file);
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
    RecordReader ledger{records, "ledger"};
    ioLedger(ledger, core.ledger);
    ledger.require(core.ledger.scaler.carry >= 0 && core.ledger.scaler.carry < 1);
    checkRange("the time scale", core.ledger.timeScale, {.min = 0, .max = limits::timeScale});

    const RecordReader vacancies{records, "vacancies"};
    RecordReader generations{records, "generations"};
    core.vacancies.assign(vacancies.rest().begin(), vacancies.rest().end());
    core.slotsUsed = generations.rest().size();
    generations.require(core.slotsUsed == core.vacancies.size() + plays.size() && core.slotsUsed <= limits::savedPlays);
    core.plays.resize(core.slotsUsed);
    std::ranges::for_each(core.plays, std::ref(generations), &ManagerCore::Play::generation);

    std::vector<bool> isTaken(core.slotsUsed);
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
        ioTicket(ticket, play);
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
