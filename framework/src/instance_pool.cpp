#include "instance_pool.hpp"

#include "install.hpp"

namespace mote::detail {

void InstancePool::Shelf::lend(const Effect& lent) noexcept {
    if (inUse++ == 0) {
        effect = lent;
    }
}

void InstancePool::Shelf::receive() noexcept {
    if (--inUse == 0) {
        effect.reset();
    }
}

InstancePool::Shelf& InstancePool::claim(const Effect& effect) {
    const std::shared_ptr<const ParticleSystem>& prototype = NodeAccess::prototype(effect);
    auto found = m_shelves.find(prototype.get());
    if (found == m_shelves.end() || found->second.prototype.expired()) {
        // Effects that the game has let go of can never be played again.
        std::erase_if(m_shelves, [](const auto& entry) { return entry.second.prototype.expired(); });
        found = m_shelves.emplace(prototype.get(), Shelf{prototype}).first;
    }
    Shelf& shelf = found->second;
    if (const std::size_t all = shelf.idle.size() + shelf.inUse; shelf.idle.capacity() <= all) {
        shelf.idle.reserve(2 * all + 2);
    }
    return shelf;
}

InstancePool::Instance InstancePool::take(const Effect& effect, std::uint64_t variant) {
    Shelf& shelf = claim(effect);
    if (shelf.idle.empty()) {
        shelf.idle.push_back(std::make_unique<ParticleSystem>(NodeAccess::wrap(std::make_unique<Node>())));
    }
    std::unique_ptr<ParticleSystem> system = std::move(shelf.idle.back());
    shelf.idle.pop_back();
    const auto found = shelf.variants.find(variant);
    assignTree(NodeAccess::node(*system),
               found != shelf.variants.end() ? NodeAccess::node(found->second) : nodeOf(effect));
    NodeAccess::node(*system).effect = effect;
    shelf.lend(effect);
    return {std::move(system), &shelf};
}

void InstancePool::redefine(Instance& instance, const Effect& effect) {
    instance.system->redefine(effect);
    instance.shelf->idle.clear();
    move(instance, effect);
}

void InstancePool::move(Instance& instance, const Effect& effect) {
    Shelf& shelf = claim(effect);
    shelf.lend(effect);
    std::exchange(instance.shelf, &shelf)->receive();
}

void InstancePool::giveBack(Instance instance) noexcept {
    // Slots may hold on to things that the game expects to be released now, and an effect would keep its own shelf.
    forEachNode(NodeAccess::node(*instance.system), [](Node& node) {
        node.mailbox = node.savedMailbox = nullptr;
        node.effect = node.adopted = std::nullopt;
    });
    instance.shelf->receive();
    instance.shelf->idle.push_back(std::move(instance.system));
}

void InstancePool::trim() {
    std::erase_if(m_shelves, [](const auto& entry) { return entry.second.inUse == 0; });
    for (auto& [prototype, shelf] : m_shelves) {
        shelf.idle.clear();
    }
}

} // namespace mote::detail
