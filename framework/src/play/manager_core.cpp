// The members of ManagerCore that keep its plays and their order.

#include "play/manager_core.hpp"

#include "base/failures.hpp"
#include "base/hash.hpp"
#include "definition/field_survey.hpp"
#include "instance/status.hpp"
#include "mote/signals.hpp"
#include "play/changes.hpp"
#include "play/copying.hpp"
#include "play/play_setup.hpp"

#include <algorithm>
#include <tuple>

namespace mote::detail {
namespace {

using Entry = Manager::Entry;

auto drawOrderOf(const ManagerCore::PlayState& play) {
    return std::tuple{play.layer, play.z, play.serial};
}

void vacate(ManagerCore::Play& play) noexcept {
    play.sampled.reset();
    play.failure = nullptr;
    play.isEnding = false;
    if (play.loan.system) {
        SystemPool::giveBack(std::move(play.loan));
    }
}

} // namespace

ManagerCore::ManagerCore() = default;
ManagerCore::~ManagerCore() = default;

bool ManagerCore::Play::isFinished() const {
    if (sampled) {
        return sampled->isFinished() && (!awaitsStop || sampled->isStopped());
    }
    const Instance& root = system().instance;
    return detail::isFinished(root) && !system().failure &&
           (!awaitsStop || root.progress.timeline.mode == Timeline::Mode::stopped);
}

bool ManagerCore::isAlive(Handle handle) const noexcept {
    return handle.index < playCount && plays[handle.index].generation == handle.generation &&
           plays[handle.index].isPlaying();
}

Entry ManagerCore::entryFor(std::uint32_t index) const {
    const Play& play = plays[index];
    return {
        {index, play.generation}, play.layer, play.z, play.loan.system.get(), play.sampled ? &*play.sampled : nullptr};
}

std::vector<Entry>::iterator ManagerCore::placeInOrder(const PlayState& play) {
    return std::ranges::lower_bound(m_order, drawOrderOf(play), {},
                                    [&](const Entry& entry) { return drawOrderOf(playOf(entry)); });
}

std::vector<Entry>::iterator ManagerCore::findInOrder(Handle handle) {
    const Play& play = plays[handle.index];
    return play.isEnding ? m_order.end() : std::ranges::find(placeInOrder(play), m_order.end(), handle, &Entry::handle);
}

void ManagerCore::growTo(std::size_t count) {
    if (count > vacancies.capacity()) {
        vacancies.reserve(2 * count);
        m_handles.reserve(2 * count);
        m_order.reserve(2 * count);
    }
    m_stepOrder.reserve(vacancies.capacity());
    m_isQuiet.resize(vacancies.capacity());
    plays.resize(std::max(count, plays.size()));
    playCount = count;
}

void ManagerCore::addToStepOrder(std::uint32_t index) noexcept {
    const Play& play = plays[index];
    m_stepOrder.add({play.sampled ? 0 : play.system().seat, {index, play.generation}, play.loan.system.get()});
}

Handle ManagerCore::play(const Effect& effect, const PlayOptions& options, std::initializer_list<Override> overrides) {
    checkRange("z", options.z);
    if (options.sampled && overrides.size() > 0) {
        throw Error{Diagnostic{"cannot be sampled with overrides; make an Effect that has them", effect.name()}};
    }
    if (PlayKeys::Entry* known = keys.find(options.key)) {
        known->isUnconfirmed = false;
        return known->play;
    }
    if (vacancies.empty()) {
        growTo(playCount + 1);
        vacancies.push_back(static_cast<std::uint32_t>(playCount - 1));
    }

    const std::uint32_t index = vacancies.back();
    Play& play = plays[index];
    const std::uint64_t seed = options.seed.value_or(mix(state.seed, state.serial));
    try {
        if (options.sampled) {
            play.sampled = startSampled(effect, seed, options);
            play.sampled->setQuality(state.quality);
        } else {
            startSystem(pool, play.loan, effect, seed, options, overrides, surroundings, state.quality);
        }
    } catch (...) {
        vacate(play);
        throw;
    }

    vacancies.pop_back();
    static_cast<PlayState&>(play) = {std::max(1U, play.generation + 1),
                                     state.serial++,
                                     options.layer,
                                     options.z,
                                     options.priority,
                                     options.keep,
                                     options.tag,
                                     options.saved};
    if (options.key != 0) {
        const Time age = options.age.time() > Time{} ? options.age.time() : keys.resimulated;
        keys.entries.insert(keys.placeOf(options.key), {options.key, {index, play.generation}, age});
    }
    addToStepOrder(index);
    return m_order.insert(placeInOrder(play), entryFor(index))->handle;
}

void ManagerCore::stop(Handle handle) noexcept {
    if (Play* play = find(handle)) {
        // The next update reports a failure.
        keepFirstFailure(play->failure, [&] { play->sampled ? play->sampled->stop() : play->loan.system->stop(); });
    }
}

void ManagerCore::kill(Handle handle) noexcept {
    Play* play = find(handle);
    if (play == nullptr) {
        return;
    }
    state.ended = state.ended + (play->sampled ? Counts{} : countsOf(play->system().instance));
    state.ended.living = 0;
    if (const auto entry = findInOrder(handle); entry != m_order.end()) {
        m_order.erase(entry);
    }
    m_stepOrder.remove(handle);
    vacancies.push_back(handle.index);
    vacate(*play);
}

void ManagerCore::killAll() noexcept {
    for (const Entry& entry : m_order) {
        playOf(entry).isEnding = true;
    }
    m_order.clear();
    for (std::uint32_t index = 0; index < playCount; ++index) {
        kill({index, plays[index].generation});
    }
}

void ManagerCore::setOrder(Handle handle, int layer, float z) {
    checkRange("z", z);
    Play* play = find(handle);
    const auto from = play != nullptr ? findInOrder(handle) : m_order.end();
    if (from == m_order.end()) {
        return;
    }
    const auto to = placeInOrder({.serial = play->serial, .layer = layer, .z = z});
    from->layer = play->layer = layer;
    from->z = play->z = z;
    to <= from ? std::rotate(to, from, from + 1) : std::rotate(from, from + 1, to);
}

void ManagerCore::runStartsAgain() {
    for (const Entry& entry : m_order) {
        if (entry.system != nullptr) {
            applyChanges(playOf(entry).system());
        }
    }
}

Counts ManagerCore::counts() const {
    Counts total = state.ended;
    for (const Entry& entry : m_order) {
        total = total + (entry.system != nullptr ? countsOf(SystemAccess::of(*entry.system).instance) : Counts{});
    }
    return total;
}

void ManagerCore::requireNoUpdate() const {
    if (m_isUpdating) {
        throw Error{"a listener cannot save or restore the manager that is calling it"};
    }
}

void ManagerCore::orderPlays() {
    for (std::uint32_t index = 0; index < playCount; ++index) {
        if (plays[index].isPlaying()) {
            m_order.push_back(entryFor(index));
            addToStepOrder(index);
        }
    }
    std::ranges::sort(m_order, {}, [&](const Entry& entry) { return drawOrderOf(playOf(entry)); });
    revision = 0;
}

void ManagerCore::exchangePlays(std::vector<Play>& others) {
    requireNoUpdate();
    const std::size_t count = others.size();
    others.resize(std::max(count, plays.size()));
    growTo(count);
    std::ranges::swap_ranges(plays, others);
    m_order.clear();
    m_stepOrder.clear();
    orderPlays();
}

void ManagerCore::assign(const ManagerCore& other) {
    requireNoUpdate();
    other.requireNoUpdate();
    m_order.clear();
    m_stepOrder.clear();
    growTo(other.playCount);
    const Play vacant{};
    // All go back to the pool before any is taken, so that it need not grow.
    for (std::size_t index = 0; index < plays.size(); ++index) {
        Play& play = plays[index];
        const Play& model = index < playCount ? other.plays[index] : vacant;
        const bool isSame = model.loan.system && play.loan.system && play.generation == model.generation &&
                            play.loan.bucket->effect == model.loan.bucket->effect;
        if (!isSame && !(play.sampled && model.sampled)) {
            vacate(play);
        }
        static_cast<PlayState&>(play) = model;
    }
    for (std::uint32_t index = 0; index < playCount; ++index) {
        Play& play = plays[index];
        const Play& model = other.plays[index];
        play.sampled = model.sampled;
        play.failure = model.failure;
        if (model.loan.system) {
            if (!play.loan.system) {
                play.loan = pool.take(*model.loan.bucket->effect, 0);
            }
            play.system().instance.surroundings = &surroundings;
            restoreTree(play.system(), model.system());
        }
    }
    orderPlays();
    state = other.state;
    surroundings.forces = other.surroundings.forces;
    keys = other.keys;
    vacancies = other.vacancies;
}

} // namespace mote::detail
