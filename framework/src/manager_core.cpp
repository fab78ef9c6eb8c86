#include "manager_core.hpp"

#include "driver.hpp"
#include "hash.hpp"
#include "inspector.hpp"
#include "install.hpp"
#include "lifecycle.hpp"
#include "mailbox.hpp"
#include "mote/detail/parallel.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/signals.hpp"
#include "prefetch.hpp"

#include <algorithm>
#include <atomic>
#include <tuple>

namespace mote::detail {
namespace {

using Entry = Manager::Entry;

constexpr std::size_t systemsPerTask = 32;

template <class SystemOrSampled>
void place(SystemOrSampled& target, const Settings& own, const PlayOptions& options) {
    Pose pose = own.pose;
    pose.position = pose.position + options.position;
    pose.rotation += options.rotation;
    pose.scale = {pose.scale.x * options.scale.x, pose.scale.y * options.scale.y, pose.scale.z * options.scale.z};
    // With no position given, the game may still say where it starts.
    options.position != Vec3{} ? target.teleportTo(pose) : target.moveTo(pose);
    target.setTint(own.tint * options.tint);
}

/// Whether a value of the parameter would show, here or in a descendant that inherits it. Sets `overwriter` to an
/// effector that keeps it from showing somewhere.
bool wouldShow(const Node& node, const Selection& selection, const Effector*& overwriter) {
    const Program& program = *node.program;
    const auto stages = std::span{program.overwrittenBy}.subspan(selection.first, selection.count);
    if (std::ranges::all_of(stages, [](const auto& stage) { return stage.has_value(); })) {
        overwriter = &program.stages[*stages.front()].effector;
    } else if (node.children.empty() || !program.stages.empty()) { // Or else it only holds its children.
        return true;
    }
    return std::ranges::any_of(node.children, [&](const auto& child) {
        const Node& heir = nodeOf(child);
        const Symbol* symbol = heir.program->symbols.find(selection.symbol->name);
        return symbol != nullptr && !symbol->declared && (heir.inherits() || symbol->standard == nullptr) &&
               wouldShow(heir, {symbol, symbol->first + selection.first - selection.symbol->first, selection.count},
                         overwriter);
    });
}

void refuseIfOverwritten(const Node& node, const Override& change) {
    std::string problem;
    const Selection selection =
        change.value.isNumeric() ? node.program->symbols.select(change.name, nullptr, problem) : Selection{};
    const Effector* overwriter = nullptr;
    if (selection.count > 0 && !wouldShow(node, selection, overwriter) && overwriter != nullptr) {
        node.fail(quote(change.name) + " is set by the effector " + std::string{overwriter->name()} +
                  ", so overriding it would do nothing; edit that effector instead");
    }
}

std::uint64_t hashOfNames(std::initializer_list<Override> overrides) {
    std::uint64_t hash = 0;
    for (const Override& change : overrides) {
        hash = mix(mix(hash, change.path), change.name);
    }
    return hash;
}

/// An override of a parameter that the effect does not declare makes it bind anew. The shelf keeps the result.
void applyOverrides(const InstancePool::Instance& instance, std::initializer_list<Override> overrides) {
    ParticleSystem& system = *instance.system;
    Node& root = NodeAccess::node(system);
    for (const Override& change : overrides) {
        system.child(change.path).set(change.name, change.value);
    }
    if (root.stale) {
        bindIfStale(root);
        Node variant;
        copyDefinitions(variant, root);
        instance.shelf->variants.insert_or_assign(hashOfNames(overrides), makePrototype(variant));
    }
    for (const Override& change : overrides) {
        refuseIfOverwritten(NodeAccess::node(system.child(change.path)), change);
    }
}

/// Whether it would emit for good, unless stopped.
bool isEndless(const Node& root) {
    bool endless = false;
    forEachNode(root, [&](const Node& node) {
        endless |= node.program && node.program->lastBirth == forever && node.settings.enabled;
    });
    return endless;
}

/// Whether a tree runs on, with no one listening.
bool isQuiet(const Node& root) {
    bool isHeard = false;
    forEachNode(root, [&](const Node& node) { isHeard |= node.mailbox != nullptr; });
    return !isHeard && (root.ring.living() > 0 || !isFinished(root));
}

void vacate(ManagerCore::Play& play) noexcept {
    if (play.instance.system) {
        InstancePool::giveBack(std::move(play.instance));
    }
    play.sampled.reset();
    play.failure = nullptr;
}

} // namespace

ManagerCore::ManagerCore() = default;
ManagerCore::~ManagerCore() = default;

ManagerCore::Play* ManagerCore::find(Handle handle) noexcept {
    Play* play = handle.index < slotsUsed ? &plays[handle.index] : nullptr;
    return play != nullptr && play->generation == handle.generation && play->isPlaying() ? play : nullptr;
}

Entry ManagerCore::entryFor(std::uint32_t index) const {
    const Play& play = plays[index];
    return {{index, play.generation},
            play.layer,
            play.z,
            play.instance.system.get(),
            play.sampled ? &*play.sampled : nullptr};
}

void ManagerCore::growTo(std::size_t slots) {
    if (slots > vacancies.capacity()) {
        vacancies.reserve(2 * slots);
        m_handles.reserve(2 * slots);
        m_order.reserve(4 * slots);
    }
    plays.resize(std::max(slots, plays.size()));
    slotsUsed = slots;
}

Handle ManagerCore::play(const Effect& effect, const PlayOptions& options, std::initializer_list<Override> overrides) {
    checkRange("z", options.z);
    if (options.sampled && overrides.size() > 0) {
        throw Error{Diagnostic{"cannot be sampled with overrides; make an Effect that has them", effect.name()}};
    }
    if (vacancies.empty()) {
        growTo(slotsUsed + 1);
        vacancies.push_back(static_cast<std::uint32_t>(slotsUsed - 1));
    }
    if (m_order.size() == m_order.capacity()) {
        static_cast<void>(order()); // Drops the ended.
    }

    const std::uint32_t index = vacancies.back();
    Play& play = plays[index];
    const std::uint64_t seed = options.seed.value_or(mix(ledger.seed, ledger.serial));
    const Settings& own = NodeAccess::prototype(effect)->settings();
    try {
        if (options.sampled) {
            place(play.sampled.emplace(effect, seed), own, options);
            play.sampled->seek(options.age);
        } else {
            play.instance = pool.take(effect, hashOfNames(overrides));
            play.node().providedByManager = &provided;
            ParticleSystem& system = *play.instance.system;
            system.reset(seed);
            place(system, own, options);
            applyOverrides(play.instance, overrides);
            if (options.age.time() != Time{}) {
                system.seek(options.age);
                play.node().run.startsAged = true;
            }
        }
    } catch (...) {
        vacate(play);
        throw;
    }

    vacancies.pop_back();
    static_cast<Ticket&>(play) = {
        std::max(1U, play.generation + 1), ledger.serial++, options.layer, options.z, options.priority, options.keep};
    m_isSorted = m_isSorted &&
                 (m_order.empty() || std::tie(m_order.back().layer, m_order.back().z) <= std::tie(play.layer, play.z));
    return m_order.emplace_back(entryFor(index)).handle;
}

void ManagerCore::stop(Handle handle) noexcept {
    if (Play* play = find(handle)) {
        // The next update reports a failure.
        keepFirstFailure(play->failure, [&] { play->sampled ? play->sampled->stop() : play->instance.system->stop(); });
    }
}

void ManagerCore::kill(Handle handle) noexcept {
    if (Play* play = find(handle)) {
        ledger.ended = ledger.ended + (play->sampled ? Counts{} : countsOf(play->node()));
        ledger.ended.living = 0;
        vacancies.push_back(handle.index);
        m_hasEnded = true;
        vacate(*play);
    }
}

void ManagerCore::killAll() noexcept {
    for (std::uint32_t index = 0; index < slotsUsed; ++index) {
        kill({index, plays[index].generation});
    }
}

void ManagerCore::setOrder(Handle handle, int layer, float z) {
    checkRange("z", z);
    if (Play* play = find(handle)) {
        play->layer = layer;
        play->z = z;
        m_isSorted = false;
    }
}

std::span<const Entry> ManagerCore::order() {
    if (std::exchange(m_hasEnded, false)) {
        std::erase_if(m_order, [&](const Entry& entry) { return find(entry.handle) == nullptr; });
    }
    if (!std::exchange(m_isSorted, true)) {
        for (Entry& entry : m_order) {
            entry = entryFor(entry.handle.index);
        }
        std::ranges::sort(m_order, {},
                          [&](const Entry& entry) { return std::tuple{entry.layer, entry.z, playOf(entry).serial}; });
    }
    return m_order;
}

void ManagerCore::rebuildOrder() {
    m_order.clear();
    for (std::uint32_t index = 0; index < slotsUsed; ++index) {
        if (plays[index].isPlaying()) {
            m_order.push_back(entryFor(index));
        }
    }
    m_isSorted = false;
}

void ManagerCore::assign(const ManagerCore& other) {
    if (m_isUpdating || other.m_isUpdating) {
        throw Error{"a slot cannot save or restore the manager that is calling it"};
    }
    growTo(other.slotsUsed);
    const Play vacant{};
    // All go back to the pool before any is taken, so that it need not grow.
    for (std::size_t index = 0; index < plays.size(); ++index) {
        Play& play = plays[index];
        const Play& model = index < slotsUsed ? other.plays[index] : vacant;
        const bool isSame = model.instance.system && play.instance.system && play.generation == model.generation &&
                            play.instance.shelf->effect == model.instance.shelf->effect;
        if (!isSame && !(play.sampled && model.sampled)) {
            vacate(play);
        }
        static_cast<Ticket&>(play) = model;
    }
    for (std::size_t index = 0; index < slotsUsed; ++index) {
        Play& play = plays[index];
        const Play& model = other.plays[index];
        play.sampled = model.sampled;
        play.failure = model.failure;
        if (model.instance.system) {
            if (!play.instance.system) {
                play.instance = pool.take(*model.instance.shelf->effect);
            }
            play.node().providedByManager = &provided;
            restoreTree(play.node(), model.node());
        }
    }
    ledger = other.ledger;
    vacancies = other.vacancies;
    revision = 0;
    rebuildOrder();
}

void ManagerCore::update(Time dt) {
    if (m_isUpdating) {
        throw Error{"a slot or an effector cannot update the manager that is calling it"};
    }
    if (toSeconds(dt) * ledger.timeScale > limits::seconds) {
        throw Error{"with the time scale, the step is too long"};
    }
    m_isUpdating = true;
    std::exception_ptr failure;
    keepFirstFailure(failure, [&] { revise(); });
    keepFirstFailure(failure, [&] {
        step(ledger.paused ? Time{} : ledger.scaler(dt, ledger.timeScale), failure);
        shedOverBudget();
        announce(failure);
    });
    m_isUpdating = false;
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void ManagerCore::revise() {
    const std::shared_ptr<Reviser> source = reviser.lock();
    if (const std::uint64_t newest = source ? source->poll() : revision; std::exchange(revision, newest) == newest) {
        return;
    }
    for (const Entry& entry : order()) {
        Play& play = playOf(entry);
        const Effect& running = play.sampled ? play.sampled->effect() : *play.instance.shelf->effect;
        try {
            if (const Effect latest = source->latest(running); &nodeOf(latest) != &nodeOf(running)) {
                const bool wasEndless = isEndless(nodeOf(running));
                play.sampled ? play.sampled->redefine(latest) : pool.redefine(play.instance, latest);
                play.awaitsStop = (play.awaitsStop || wasEndless) && !isEndless(nodeOf(latest));
            }
        } catch (const Error& error) {
            source->report(error);
        }
    }
}

Counts ManagerCore::counts() {
    Counts total = ledger.ended;
    for (const Entry& entry : order()) {
        total = total + (entry.system != nullptr ? entry.system->counts() : Counts{});
    }
    return total;
}

void ManagerCore::step(Time dt, std::exception_ptr& failure) {
    const std::span<const Entry> entries = order();
    // A few large effects get a task each.
    const std::size_t perTask =
        executor != nullptr ? std::clamp<std::size_t>(entries.size() / 32, 1, systemsPerTask) : entries.size() + 1;
    std::atomic<bool> hasFailed = false;
    runInParallel(executor, (entries.size() + perTask - 1) / perTask, [&](std::size_t task) {
        for (auto coming = entries.subspan(task * perTask, std::min(perTask, entries.size() - task * perTask));
             !coming.empty(); coming = coming.subspan(1)) {
            prefetchStepping(coming);
            Play& play = playOf(coming.front());
            keepFirstFailure(play.failure, [&] {
                if (!play.sampled) {
                    advance(play.node(), dt, executor);
                } else if (dt > Time{}) {
                    play.sampled->update(dt);
                }
                play.isQuiet = !play.sampled && !play.wasFinished && isQuiet(play.node());
            });
            if (play.failure) {
                hasFailed = true;
            }
        }
    });
    for (const Entry& entry : hasFailed ? entries : std::span<const Entry>{}) {
        if (const std::exception_ptr thrown = playOf(entry).failure) {
            failure = failure ? failure : thrown;
            kill(entry.handle);
        }
    }
}

void ManagerCore::shedOverBudget() {
    std::uint64_t living = ledger.budget == Ledger{}.budget ? 0 : counts().living;
    if (living <= ledger.budget) {
        return;
    }
    m_handles.clear();
    for (const Entry& entry : order()) {
        if (entry.system != nullptr) {
            m_handles.push_back(entry.handle);
        }
    }
    std::ranges::sort(m_handles, {},
                      [&](Handle h) { return std::pair{plays[h.index].priority, plays[h.index].serial}; });
    for (const Handle handle : m_handles) {
        plays[handle.index].isQuiet = false;
        forEachNode(plays[handle.index].node(), [&](Node& node) {
            const auto shed =
                static_cast<std::size_t>(std::min<std::uint64_t>(living - ledger.budget, node.ring.living()));
            node.ring.killOldest(shed);
            node.run.counts.dropped += shed;
            living -= shed;
        });
    }
}

/// Slots may play and kill, so each handle is looked up afresh.
void ManagerCore::announce(std::exception_ptr& failure) {
    MailRound round;
    m_handles.clear();
    for (const Entry& entry : order()) {
        Play& play = playOf(entry);
        if (std::exchange(play.isQuiet, false)) {
            continue;
        }
        if (entry.system != nullptr) {
            round.collect(play.node());
            play.wasFinished &= !std::exchange(play.node().revived, false);
        }
        const bool isFinished = play.isFinished();
        if (isFinished && (!play.wasFinished || !play.keep)) {
            m_handles.push_back(entry.handle);
        }
        play.wasFinished &= isFinished;
    }
    round.deliver(failure);

    for (std::size_t index = 0; index < m_handles.size(); ++index) { // NOLINT(modernize-loop-convert)
        const Handle handle = m_handles[index];
        const auto isStillFinished = [&] { return find(handle) != nullptr && find(handle)->isFinished(); };
        keepFirstFailure(failure, [&] {
            if (isStillFinished() && !std::exchange(find(handle)->wasFinished, true) && finished) {
                (*finished)(handle);
            }
        });
        keepFirstFailure(failure, [&] {
            if (isStillFinished() && !find(handle)->keep) {
                kill(handle);
            }
        });
    }
}

} // namespace mote::detail
