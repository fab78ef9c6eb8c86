#include "mote/checkpoint.hpp"

#include "play/copying.hpp"
#include "play/manager_core.hpp"

namespace mote {

struct Checkpoint::Contents {
    enum class Kind : std::uint8_t { nothing, system, manager };

    Kind kind = Kind::nothing;
    detail::System system;
    detail::ManagerCore manager;

    void require(Kind wanted) const {
        if (kind != wanted) {
            throw Error{std::string{"the checkpoint does not hold a "} +
                        (wanted == Kind::system ? "system" : "manager")};
        }
    }
};

Checkpoint::Checkpoint() : m_contents(std::make_unique<Contents>()) {}
Checkpoint::Checkpoint(Checkpoint&&) noexcept = default;
Checkpoint& Checkpoint::operator=(Checkpoint&&) noexcept = default;
Checkpoint::~Checkpoint() = default;

void Checkpoint::save(const ParticleSystem& system) {
    const detail::System& root = detail::SystemAccess::of(system);
    root.requireRoot("saving state");
    detail::forEachInstance(m_contents->system.instance, [](detail::Instance& instance) { instance.provided.clear(); });
    detail::restoreTree(m_contents->system, root);
    m_contents->kind = Contents::Kind::system;
}

void Checkpoint::save(const Manager& manager) {
    m_contents->manager.assign(detail::ManagerAccess::core(manager));
    m_contents->kind = Contents::Kind::manager;
}

void Checkpoint::restore(ParticleSystem& system) const {
    m_contents->require(Contents::Kind::system);
    detail::System& root = detail::SystemAccess::of(system);
    root.requireRoot("restoring state");
    detail::restoreTree(root, m_contents->system);
}

void Checkpoint::restore(Manager& manager) const {
    m_contents->require(Contents::Kind::manager);
    detail::ManagerAccess::core(manager).assign(m_contents->manager);
}

} // namespace mote
