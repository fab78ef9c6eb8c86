#include "mote/manager.hpp"

#include "compile/compiled_effect.hpp"
#include "definition/field_survey.hpp"
#include "instance/status.hpp"
#include "mote/signals.hpp"
#include "play/changes.hpp"
#include "play/manager_core.hpp"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

/// Removes the particles that nothing would ever end, once nobody can.
void clearWhatLastsForGood(detail::Instance& instance, bool isFrozen) {
    isFrozen = isFrozen || instance.progress.paused || instance.settings.timeScale == 0;
    if (isFrozen || (instance.program && instance.program->exact && std::isinf(shortestLife(instance)))) {
        instance.clearParticles();
    }
    for (detail::Instance* child : instance.children) {
        clearWhatLastsForGood(*child, isFrozen);
    }
}

/// Throws `Error` if a new version of an effect needs something of the game's that the old one did not.
void requireNewProvisions(const Effect& before, const Effect& after, const detail::Provided& provided) {
    detail::requireProvisions(detail::compiledOf(after).programs, [&](const std::string& name) {
        bool isAvailable = provided.find(name, nullptr) != nullptr;
        detail::forEachProgram(detail::compiledOf(before).programs, [&](const detail::Program& program) {
            isAvailable |= std::ranges::count(program.provisions, name) > 0;
        });
        return isAvailable;
    });
}

} // namespace

Manager::Manager(std::uint64_t seed, Executor* executor) : m_core(std::make_shared<detail::ManagerCore>()) {
    m_core->state.seed = seed;
    m_core->executor = executor;
}

Manager::~Manager() {
    killAll();
}

Handle Manager::play(const Effect& effect, const PlayOptions& options, std::initializer_list<Override> overrides) {
    if (const std::shared_ptr<detail::ReloadSource> reloadSource = m_core->reloadSource.lock()) {
        if (const Effect latest = reloadSource->latest(effect); latest != effect) {
            try {
                requireNewProvisions(effect, latest, m_core->surroundings.provided);
                return m_core->play(latest, options, overrides);
            } catch (const Error& error) {
                // An edit may have taken away what an override names. The next update merges what is left.
                const Handle handle = m_core->play(effect, options, overrides);
                m_core->revision = 0;
                reloadSource->report(error);
                return handle;
            }
        }
    }
    return m_core->play(effect, options, overrides);
}

void Manager::update(Duration dt) {
    const std::shared_ptr keptAlive = m_core; // A listener may destroy the manager.
    keptAlive->update(dt.time());
}

bool Manager::alive(Handle handle) const noexcept {
    return m_core->isAlive(handle);
}

ParticleSystem* Manager::find(Handle handle) noexcept {
    const auto* play = m_core->find(handle);
    return play != nullptr ? play->loan.system.get() : nullptr;
}

const ParticleSystem* Manager::find(Handle handle) const noexcept {
    return alive(handle) ? m_core->plays[handle.index].loan.system.get() : nullptr;
}

SampledEffect* Manager::findSampled(Handle handle) noexcept {
    auto* play = m_core->find(handle);
    return play != nullptr && play->sampled ? &*play->sampled : nullptr;
}

const SampledEffect* Manager::findSampled(Handle handle) const noexcept {
    const auto* play = m_core->find(handle);
    return play != nullptr && play->sampled ? &*play->sampled : nullptr;
}

void Manager::stop(Handle handle) noexcept {
    m_core->stop(handle);
}

void Manager::kill(Handle handle) noexcept {
    m_core->kill(handle);
}

void Manager::killAll() noexcept {
    m_core->keys.entries.clear();
    m_core->killAll();
}

void Manager::setOrder(Handle handle, int layer, float z) {
    m_core->setOrder(handle, layer, z);
}

std::uint64_t Manager::tagOf(Handle handle) const noexcept {
    return alive(handle) ? m_core->plays[handle.index].tag : 0;
}

void Manager::cancel(std::uint64_t key) noexcept {
    if (const detail::PlayKeys::Entry* known = m_core->keys.find(key)) {
        const Handle play = known->play;
        m_core->keys.entries.erase(m_core->keys.placeOf(key));
        kill(play);
    }
}

void Manager::beginResimulation(Duration span) noexcept {
    m_core->keys.resimulated = span.time();
    for (detail::PlayKeys::Entry& entry : m_core->keys.entries) {
        // The margin is for a span that was rounded otherwise than the updates that it stands for.
        entry.isUnconfirmed = entry.age <= span.time() + fromSeconds(1e-4);
    }
}

void Manager::endResimulation() noexcept {
    m_core->keys.resimulated = {};
    const std::vector<detail::PlayKeys::Entry>& entries = m_core->keys.entries;
    // What a play's listeners hold may play or cancel effects as it is destroyed.
    for (std::size_t index = entries.size(); index-- > 0;) {
        if (index < entries.size() && entries[index].isUnconfirmed) {
            cancel(entries[index].key);
        }
    }
}

void Manager::setPaused(bool paused) noexcept {
    m_core->state.paused = paused;
}

bool Manager::isPaused() const noexcept {
    return m_core->state.paused;
}

void Manager::setTimeScale(float scale) {
    detail::checkRange("the time scale", scale, {.min = 0, .max = limits::timeScale});
    m_core->state.timeScale = scale;
}

void Manager::setQuality(float quality) {
    detail::checkQuality(quality);
    m_core->state.quality = quality;
    for (const Entry& entry : playing()) {
        entry.system != nullptr ? find(entry.handle)->setQuality(quality)
                                : findSampled(entry.handle)->setQuality(quality);
    }
}

float Manager::quality() const noexcept {
    return m_core->state.quality;
}

void Manager::setBudget(std::size_t particles) noexcept {
    const bool isRaised = particles > m_core->state.budget;
    m_core->state.budget = particles;
    if (!isRaised) {
        return;
    }
    for (const Entry& entry : playing()) {
        if (entry.system != nullptr) {
            m_core->find(entry.handle)->system().instance.budgetShare = 1;
        }
    }
}

void Manager::shiftOrigin(Vec3 offset) {
    detail::checkRange("the offset", offset);
    for (const Entry& entry : playing()) {
        entry.system != nullptr ? find(entry.handle)->shiftOrigin(offset)
                                : findSampled(entry.handle)->shiftOrigin(offset);
    }
    for (detail::Surroundings::Force& each : m_core->surroundings.forces) {
        detail::shiftForce(each.force, offset);
    }
}

void Manager::trim() {
    m_core->pool.trim();
    m_core->sampler.reset();
    m_core->events.trim();
}

void Manager::provideValue(std::string_view name, Value value) {
    m_core->surroundings.provided.set(name, std::move(value));
    m_core->runStartsAgain();
}

Counts Manager::counts() const {
    return m_core->counts();
}

std::span<const Manager::Entry> Manager::playing() const {
    return m_core->order();
}

Executor* Manager::executor() const noexcept {
    return m_core->executor;
}

std::span<const PlayLight> Manager::lights() {
    m_core->lights.clear();
    for (const Entry& entry : playing()) {
        std::optional<Sampler>& sampler = m_core->sampler;
        const ParticleSystem& system =
            entry.system != nullptr ? *entry.system : (sampler ? *sampler : sampler.emplace()).sample(*entry.sampled);
        if (const std::optional<Light> light = system.light()) {
            m_core->lights.push_back({*light, entry.handle, tagOf(entry.handle)});
        }
    }
    return m_core->lights;
}

Signal<std::span<const PlayEvent>>& Manager::on(std::string_view event) {
    Signal<std::span<const PlayEvent>>& signal = m_core->events.signal(event, m_core->surroundings.topics);
    m_core->runStartsAgain();
    return signal;
}

Signal<Handle>& Manager::onFinished() {
    if (!m_core->finished) {
        m_core->finished = std::make_unique<Signal<Handle>>();
    }
    return *m_core->finished;
}

void detail::attach(Manager& manager, std::weak_ptr<ReloadSource> reloadSource) {
    ManagerAccess::core(manager).reloadSource = std::move(reloadSource);
    ManagerAccess::core(manager).revision = 0;
}

ScopedEffect& ScopedEffect::operator=(ScopedEffect&& other) noexcept {
    ScopedEffect former{std::move(other)};
    std::swap(m_manager, former.m_manager);
    std::swap(m_handle, former.m_handle);
    if (former.m_handle == m_handle && former.m_manager.lock() == m_manager.lock()) {
        former.release();
    }
    return *this;
}

ScopedEffect::~ScopedEffect() {
    const auto manager = m_manager.lock();
    if (auto* play = manager ? manager->find(m_handle) : nullptr) {
        play->keep = false;
        // A disabled effect would never run out.
        const bool isDisabled = play->loan.system && !play->loan.system->settings().enabled;
        isDisabled ? manager->kill(m_handle) : manager->stop(m_handle);
        if (play->loan.system) {
            clearWhatLastsForGood(play->system().instance, false);
        }
    }
}

Handle ScopedEffect::release() noexcept {
    m_manager.reset();
    return std::exchange(m_handle, {});
}

ParticleSystem* ScopedEffect::get() const noexcept {
    const auto manager = m_manager.lock();
    const auto* play = manager ? manager->find(m_handle) : nullptr;
    return play != nullptr ? play->loan.system.get() : nullptr;
}

} // namespace mote
