#include "mote/manager.hpp"

#include "driver.hpp"
#include "inspector.hpp"
#include "manager_core.hpp"
#include "mote/signals.hpp"
#include "redefine.hpp"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

/// Removes the particles that nothing would ever end, once nobody can.
void clearWhatLastsForGood(detail::Node& node, bool isFrozen) {
    isFrozen = isFrozen || node.run.paused || node.settings.timeScale == 0;
    if (isFrozen || (node.program && node.program->exact && std::isinf(node.program->shortestLife))) {
        node.ring.clear();
    }
    for (const auto& child : node.children) {
        clearWhatLastsForGood(detail::nodeOf(child), isFrozen);
    }
}

} // namespace

Manager::Manager(std::uint64_t seed, Executor* executor) : m_core(std::make_shared<detail::ManagerCore>()) {
    m_core->ledger.seed = seed;
    m_core->executor = executor;
}

Manager::~Manager() {
    killAll();
}

Handle Manager::play(const Effect& effect, const PlayOptions& options, std::initializer_list<Override> overrides) {
    if (const std::shared_ptr<detail::Reviser> reviser = m_core->reviser.lock()) {
        if (const Effect latest = reviser->latest(effect); latest != effect) {
            try {
                detail::requireNewProvisions(
                    detail::nodeOf(effect), detail::nodeOf(latest), [&](std::string_view name) {
                        return std::ranges::count(m_core->provided, name, &detail::Provided::value_type::first) > 0;
                    });
                return m_core->play(latest, options, overrides);
            } catch (const Error& error) {
                // An edit may have taken away what an override names. The next update merges what is left.
                const Handle handle = m_core->play(effect, options, overrides);
                m_core->revision = 0;
                reviser->report(error);
                return handle;
            }
        }
    }
    return m_core->play(effect, options, overrides);
}

void Manager::update(Duration dt) {
    const std::shared_ptr keptAlive = m_core; // A slot may destroy the manager.
    keptAlive->update(dt.time());
}

bool Manager::alive(Handle handle) const noexcept {
    return m_core->find(handle) != nullptr;
}

ParticleSystem* Manager::find(Handle handle) noexcept {
    const auto* play = m_core->find(handle);
    return play != nullptr ? play->instance.system.get() : nullptr;
}

const ParticleSystem* Manager::find(Handle handle) const noexcept {
    return const_cast<Manager*>(this)->find(handle);
}

SampledEffect* Manager::findSampled(Handle handle) noexcept {
    auto* play = m_core->find(handle);
    return play != nullptr && play->sampled ? &*play->sampled : nullptr;
}

const SampledEffect* Manager::findSampled(Handle handle) const noexcept {
    return const_cast<Manager*>(this)->findSampled(handle);
}

void Manager::stop(Handle handle) noexcept {
    m_core->stop(handle);
}

void Manager::kill(Handle handle) noexcept {
    m_core->kill(handle);
}

void Manager::killAll() noexcept {
    m_core->killAll();
}

void Manager::setOrder(Handle handle, int layer, float z) {
    m_core->setOrder(handle, layer, z);
}

void Manager::setPaused(bool paused) noexcept {
    m_core->ledger.paused = paused;
}

bool Manager::isPaused() const noexcept {
    return m_core->ledger.paused;
}

void Manager::setTimeScale(float scale) {
    detail::checkRange("the time scale", scale, {.min = 0, .max = limits::timeScale});
    m_core->ledger.timeScale = scale;
}

void Manager::setBudget(std::size_t particles) noexcept {
    m_core->ledger.budget = particles;
}

void Manager::shiftOrigin(Vec3 offset) {
    for (const Entry& entry : playing()) {
        entry.system != nullptr ? find(entry.handle)->shiftOrigin(offset)
                                : findSampled(entry.handle)->shiftOrigin(offset);
    }
}

void Manager::trim() {
    m_core->pool.trim();
}

void Manager::provideValue(std::string_view name, Value value) {
    detail::provide(m_core->provided, name, std::move(value));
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

Signal<Handle>& Manager::onFinished() {
    if (!m_core->finished) {
        m_core->finished = std::make_unique<Signal<Handle>>();
    }
    return *m_core->finished;
}

void detail::attach(Manager& manager, std::weak_ptr<Reviser> reviser) {
    ManagerAccess::core(manager).reviser = std::move(reviser);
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
        const bool isDisabled = play->instance.system && !play->instance.system->settings().enabled;
        isDisabled ? manager->kill(m_handle) : manager->stop(m_handle);
        if (play->instance.system) {
            clearWhatLastsForGood(play->node(), false);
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
    return play != nullptr ? play->instance.system.get() : nullptr;
}

} // namespace mote
