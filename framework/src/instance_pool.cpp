#include "instance_pool.hpp"

#include "install.hpp"

namespace mote::detail {

InstancePool::Instance InstancePool::take(const Effect& effect) {
    const auto& prototype = NodeAccess::prototype(effect);
    if (!m_shelves.contains(prototype.get())) {
        // Effects that the game has let go of can never be played again.
        std::erase_if(m_shelves, [](const auto& entry) {
            return entry.second.inUse == 0 && NodeAccess::prototype(entry.second.effect).use_count() == 1;
        });
        m_shelves.emplace(prototype.get(), Shelf{effect});
    }
    Shelf& shelf = m_shelves.at(prototype.get());
    if (shelf.idle.empty()) {
        if (shelf.idle.capacity() <= shelf.inUse) {
            shelf.idle.reserve(2 * shelf.inUse + 1);
        }
        shelf.idle.push_back(std::make_unique<ParticleSystem>(NodeAccess::wrap(std::make_unique<Node>())));
    }
    std::unique_ptr<ParticleSystem> system = std::move(shelf.idle.back());
    shelf.idle.pop_back();
    assignTree(NodeAccess::node(*system), NodeAccess::node(*prototype));
    NodeAccess::node(*system).origin = NodeAccess::origin(effect);
    ++shelf.inUse;
    return {std::move(system), &shelf};
}

void InstancePool::giveBack(Instance instance) noexcept {
    // Slots may hold on to things that the game expects to be released now.
    forEachNode(NodeAccess::node(*instance.system), [](Node& node) { node.mailbox.reset(); });
    --instance.shelf->inUse;
    instance.shelf->idle.push_back(std::move(instance.system));
}

void InstancePool::trim() {
    std::erase_if(m_shelves, [](const auto& entry) { return entry.second.inUse == 0; });
    for (auto& [prototype, shelf] : m_shelves) {
        shelf.idle.clear();
    }
}

} // namespace mote::detail
