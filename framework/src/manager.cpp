#include "mote/manager.hpp"

#include "hash.hpp"
#include "inspector.hpp"
#include "instance_pool.hpp"
#include "lifecycle.hpp"
#include "mailbox.hpp"
#include "mote/detail/parallel.hpp"
#include "mote/signals.hpp"

#include <algorithm>
#include <tuple>

namespace mote {
namespace {

using detail::Node;

constexpr std::size_t systemsPerTask = 8;

void checkNumber(const char* name, float value, const FieldInfo& info = {}) {
    if (const std::string problem = detail::rangeProblem(value, info); !problem.empty()) {
        throw Error{name + (' ' + problem)};
    }
}

void applyOptions(ParticleSystem& system, const PlayOptions& options) {
    Pose pose = system.settings().pose;
    pose.position = pose.position + options.position;
    pose.rotation += options.rotation;
    pose.scale = {pose.scale.x * options.scale.x, pose.scale.y * options.scale.y, pose.scale.z * options.scale.z};
    system.teleportTo(pose);
    system.setTint(system.settings().tint * options.tint);
}

} // namespace

class Manager::Implementation {
public:
    struct Play {
        detail::InstancePool::Instance instance; ///< Empty in a free slot.
        std::uint32_t generation = 0;
        std::uint64_t serial = 0;
        int layer = 0;
        float z = 0;
        int priority = 0;
        bool keep = false;
        bool wasFinished = false;
        std::exception_ptr failure;

        [[nodiscard]] Node& node() const noexcept { return detail::NodeAccess::node(*instance.system); }
    };

    Implementation(std::uint64_t firstSeed, Executor* threads) : executor(threads), m_seed(firstSeed) {}

    [[nodiscard]] Play* find(Handle handle) noexcept {
        Play* play = handle.index < m_plays.size() ? &m_plays[handle.index] : nullptr;
        return play != nullptr && play->generation == handle.generation && play->instance.system ? play : nullptr;
    }

    Handle play(const Effect& effect, const PlayOptions& options, std::initializer_list<Override> overrides) {
        checkNumber("z", options.z);
        if (m_free.empty()) {
            m_plays.emplace_back();
            m_free.reserve(m_plays.capacity());
            m_free.push_back(static_cast<std::uint32_t>(m_plays.size() - 1));
            m_order.reserve(2 * m_plays.capacity());
            m_handles.reserve(m_plays.capacity());
        }
        if (m_order.size() == m_order.capacity()) {
            static_cast<void>(order()); // Drops the ended.
        }
        auto instance = pool.take(effect);
        ParticleSystem& system = *instance.system;
        try {
            detail::NodeAccess::node(system).providedByManager = &provided;
            system.reset(options.seed.value_or(detail::mix(m_seed, m_serial)));
            applyOptions(system, options);
            for (const Override& change : overrides) {
                system.child(change.path).set(change.name, change.value);
            }
        } catch (...) {
            detail::InstancePool::giveBack(std::move(instance));
            throw;
        }

        Play& slot = m_plays[m_free.back()];
        const Handle handle{m_free.back(), std::max(1U, slot.generation + 1)};
        m_free.pop_back();
        slot = {std::move(instance), handle.generation, m_serial++, options.layer, options.z,
                options.priority,    options.keep,      false,      nullptr};
        m_isSorted = m_isSorted && (m_order.empty() ||
                                    std::tie(m_order.back().layer, m_order.back().z) <= std::tie(slot.layer, slot.z));
        m_order.push_back({handle, slot.layer, slot.z, &system});
        return handle;
    }

    void stop(Handle handle) noexcept {
        if (Play* play = find(handle)) {
            try {
                play->instance.system->stop();
            } catch (...) {
                play->failure = std::current_exception(); // For the next update to report.
            }
        }
    }

    void kill(Handle handle) noexcept {
        if (Play* play = find(handle)) {
            m_ended = m_ended + detail::countsOf(play->node());
            m_ended.living = 0;
            m_free.push_back(handle.index);
            m_hasEnded = true;
            detail::InstancePool::giveBack(std::move(play->instance));
        }
    }

    void killAll() noexcept {
        for (std::uint32_t index = 0; index < m_plays.size(); ++index) {
            kill({index, m_plays[index].generation});
        }
    }

    void setOrder(Handle handle, int layer, float z) {
        checkNumber("z", z);
        if (Play* play = find(handle)) {
            play->layer = layer;
            play->z = z;
            m_isSorted = false;
        }
    }

    std::span<const Entry> order() {
        if (std::exchange(m_hasEnded, false)) {
            std::erase_if(m_order, [&](const Entry& entry) { return find(entry.handle) == nullptr; });
        }
        if (!std::exchange(m_isSorted, true)) {
            for (Entry& entry : m_order) {
                entry.layer = playOf(entry).layer;
                entry.z = playOf(entry).z;
            }
            std::ranges::sort(m_order, {}, [&](const Entry& entry) {
                return std::tuple{entry.layer, entry.z, playOf(entry).serial};
            });
        }
        return m_order;
    }

    void update(Time dt) {
        detail::checkStep(toSeconds(dt));
        if (m_isUpdating) {
            throw Error{"a slot or an effector cannot update the manager that is calling it"};
        }
        if (toSeconds(dt) * timeScale > limits::seconds) {
            throw Error{"with the time scale, the step is too long"};
        }
        m_isUpdating = true;
        std::exception_ptr failure;
        detail::keepFirstFailure(failure, [&] {
            step(paused ? Time{} : m_scaler(dt, timeScale), failure);
            shedOverBudget();
            announce(failure);
        });
        m_isUpdating = false;
        if (failure) {
            std::rethrow_exception(failure);
        }
    }

    [[nodiscard]] Counts counts() {
        Counts total = m_ended;
        for (const Entry& entry : order()) {
            total = total + entry.system->counts();
        }
        return total;
    }

    detail::InstancePool pool;
    detail::Provided provided;
    Executor* executor;
    std::unique_ptr<Signal<Handle>> finished;
    std::size_t budget = std::numeric_limits<std::size_t>::max();
    float timeScale = 1;
    bool paused = false;

private:
    [[nodiscard]] Play& playOf(const Entry& entry) noexcept { return m_plays[entry.handle.index]; }

    void step(Time dt, std::exception_ptr& failure) {
        const std::span<const Entry> entries = order();
        // A few large effects get a task each.
        const std::size_t perTask = entries.size() > 8 * systemsPerTask ? systemsPerTask : 1;
        detail::runInParallel(executor, (entries.size() + perTask - 1) / perTask, [&](std::size_t task) {
            for (const Entry& entry :
                 entries.subspan(task * perTask, std::min(perTask, entries.size() - task * perTask))) {
                Play& play = playOf(entry);
                detail::keepFirstFailure(play.failure, [&] { detail::advance(play.node(), dt, executor); });
            }
        });
        for (const Entry& entry : entries) {
            if (const std::exception_ptr thrown = std::exchange(playOf(entry).failure, nullptr)) {
                failure = failure ? failure : thrown;
                kill(entry.handle);
            }
        }
    }

    void shedOverBudget() {
        if (budget == std::numeric_limits<std::size_t>::max()) {
            return;
        }
        std::size_t living = counts().living;
        if (living <= budget) {
            return;
        }
        m_handles.clear();
        std::ranges::transform(order(), std::back_inserter(m_handles), &Entry::handle);
        std::ranges::sort(m_handles, {},
                          [&](Handle h) { return std::pair{m_plays[h.index].priority, m_plays[h.index].serial}; });
        for (const Handle handle : m_handles) {
            detail::forEachNode(m_plays[handle.index].node(), [&](Node& node) {
                const std::size_t shed = std::min(living - budget, node.ring.living());
                node.ring.killOldest(shed);
                node.run.counts.dropped += shed;
                living -= shed;
            });
        }
    }

    /// Slots may play and kill, so each handle is looked up afresh.
    void announce(std::exception_ptr& failure) {
        detail::MailRound round;
        m_handles.clear();
        for (const Entry& entry : order()) {
            Play& play = playOf(entry);
            round.collect(play.node());
            const bool isFinished = detail::isFinished(play.node());
            if (isFinished && (!play.wasFinished || !play.keep)) {
                m_handles.push_back(entry.handle);
            }
            play.wasFinished &= isFinished;
        }
        round.deliver(failure);

        for (std::size_t index = 0; index < m_handles.size(); ++index) { // NOLINT(modernize-loop-convert)
            const Handle handle = m_handles[index];
            if (Play* play = find(handle); play != nullptr && !std::exchange(play->wasFinished, true) && finished) {
                detail::keepFirstFailure(failure, [&] { (*finished)(handle); });
            }
            detail::keepFirstFailure(failure, [&] {
                if (Play* play = find(handle)) {
                    play->wasFinished = play->instance.system->isFinished(); // Unless a slot started it again.
                    if (play->wasFinished && !play->keep) {
                        kill(handle);
                    }
                }
            });
        }
    }

    std::vector<Play> m_plays;
    std::vector<std::uint32_t> m_free; ///< Has room for every slot.
    std::vector<Entry> m_order;
    std::vector<Handle> m_handles; ///< Scratch.
    Counts m_ended;
    detail::TimeScaler m_scaler;
    std::uint64_t m_seed;
    std::uint64_t m_serial = 0;
    bool m_hasEnded = false; ///< Something in `m_order` has.
    bool m_isSorted = true;
    bool m_isUpdating = false;
};

Manager::Manager(std::uint64_t seed, Executor* executor)
    : m_implementation(std::make_shared<Implementation>(seed, executor)) {}

Manager::~Manager() {
    killAll();
}

Handle Manager::play(const Effect& effect, const PlayOptions& options, std::initializer_list<Override> overrides) {
    return m_implementation->play(effect, options, overrides);
}

void Manager::update(double seconds) {
    detail::checkStep(seconds);
    update(fromSeconds(seconds));
}

void Manager::update(Time dt) {
    const std::shared_ptr keptAlive = m_implementation; // A slot may destroy the manager.
    keptAlive->update(dt);
}

bool Manager::alive(Handle handle) const noexcept {
    return find(handle) != nullptr;
}

ParticleSystem* Manager::find(Handle handle) noexcept {
    const auto* play = m_implementation->find(handle);
    return play != nullptr ? play->instance.system.get() : nullptr;
}

const ParticleSystem* Manager::find(Handle handle) const noexcept {
    return const_cast<Manager*>(this)->find(handle);
}

void Manager::stop(Handle handle) noexcept {
    m_implementation->stop(handle);
}

void Manager::kill(Handle handle) noexcept {
    m_implementation->kill(handle);
}

void Manager::killAll() noexcept {
    m_implementation->killAll();
}

void Manager::setOrder(Handle handle, int layer, float z) {
    m_implementation->setOrder(handle, layer, z);
}

void Manager::setPaused(bool paused) noexcept {
    m_implementation->paused = paused;
}

void Manager::setTimeScale(float scale) {
    checkNumber("the time scale", scale, {.min = 0, .max = limits::timeScale});
    m_implementation->timeScale = scale;
}

void Manager::setBudget(std::size_t particles) noexcept {
    m_implementation->budget = particles;
}

void Manager::shiftOrigin(Vec3 offset) {
    for (const Entry& entry : playing()) {
        find(entry.handle)->shiftOrigin(offset);
    }
}

void Manager::trim() {
    m_implementation->pool.trim();
}

void Manager::provideValue(std::string_view name, Value value) {
    detail::provide(m_implementation->provided, name, std::move(value));
}

Counts Manager::counts() const {
    return m_implementation->counts();
}

std::span<const Manager::Entry> Manager::playing() const {
    return m_implementation->order();
}

Executor* Manager::executor() const noexcept {
    return m_implementation->executor;
}

Signal<Handle>& Manager::onFinished() {
    auto& finished = m_implementation->finished;
    if (!finished) {
        finished = std::make_unique<Signal<Handle>>();
    }
    return *finished;
}

ScopedEffect& ScopedEffect::operator=(ScopedEffect&& other) noexcept {
    ScopedEffect former{std::move(other)};
    std::swap(m_manager, former.m_manager);
    std::swap(m_handle, former.m_handle);
    return *this;
}

ScopedEffect::~ScopedEffect() {
    const auto manager = m_manager.lock();
    if (auto* play = manager ? manager->find(m_handle) : nullptr) {
        play->keep = false;
        manager->stop(m_handle);
    }
}

ParticleSystem* ScopedEffect::get() const noexcept {
    const auto manager = m_manager.lock();
    const auto* play = manager ? manager->find(m_handle) : nullptr;
    return play != nullptr ? play->instance.system.get() : nullptr;
}

} // namespace mote
