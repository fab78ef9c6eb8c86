#include "model/tree_edits.hpp"

#include "model/roles.hpp"
#include "mote/detail/names.hpp"
#include "mote/effectors/emitters.hpp"
#include "mote/effectors/motion.hpp"
#include "mote/effectors/start.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

template <class T>
auto iteratorAt(std::vector<T>& list, std::size_t index) {
    return list.begin() + static_cast<std::ptrdiff_t>(index);
}

/// A start shape goes before the other start values, which may follow its heading.
std::pair<Role, bool> rankOf(const Effector& effector) {
    return {roleOf(effector), !sets(effector, param::heading.name)};
}

/// `change` gets the list that the place is in, and returns the index to select.
template <class Change>
Place changeSiblings(Definition& root, const Place& place, const Change& change) {
    if (place.isRoot()) {
        return place;
    }
    Place owner = place.owner();
    Definition& system = systemAt(root, owner);
    const std::size_t index = place.effector ? change(system.effectors) : change(system.children);
    const Place result = place.effector ? Place{place.system, index} : owner.child(index);
    return exists(root, result) ? result : owner;
}

} // namespace

Definition newSystem(std::string name) {
    return {.name = std::move(name), .effectors = {{StreamEmitter{60}}, {StartVelocity{}}, {Motion{}}}};
}

Definition newBurst(std::string name) {
    return {.name = std::move(name), .effectors = {{Burst{20}}, {StartVelocity{.speed = {100, 200}}}, {Motion{}}}};
}

Definition newSprite(std::string name) {
    Definition sprite{.name = std::move(name), .effectors = {{Burst{1}}}};
    sprite.set(param::size, 100);
    return sprite;
}

Definition newFollower(std::string name, const std::string& event) {
    Definition draft = newSystem(std::move(name));
    draft.effectors.front().effector = SubEmitter{.on = event, .count = 5};
    return draft;
}

std::string unusedName(const Definition& parent, std::string_view wanted) {
    std::string name = detail::nameFrom(wanted);
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    for (int number = 2; parent.findChild(name) != nullptr; ++number) {
        name = stem + std::to_string(number);
    }
    return name;
}

std::size_t siblingCount(const Definition& root, const Place& place) {
    const Place above = place.owner();
    const Definition& owner = systemAt(root, above);
    return place.isRoot() ? 0 : place.effector ? owner.effectors.size() : owner.children.size();
}

Place addEffector(Definition& root, const Place& place, Effector effector) {
    std::vector<Definition::Entry>& effectors = systemAt(root, place).effectors;
    std::size_t index = effectors.size();
    while (index > 0 && rankOf(effectors[index - 1].effector) > rankOf(effector)) {
        --index;
    }
    effectors.insert(iteratorAt(effectors, index), {std::move(effector)});
    return {place.system, index};
}

Place addChild(Definition& root, const Place& place, Definition child) {
    Definition& parent = systemAt(root, place);
    child.name = unusedName(parent, child.name);
    parent.children.push_back(std::move(child));
    return place.child(parent.children.size() - 1);
}

Place duplicate(Definition& root, const Place& place) {
    return changeSiblings(root, place, [&]<class T>(std::vector<T>& list) {
        T copy = list.at(place.index());
        if constexpr (std::same_as<T, Definition>) {
            copy.name = unusedName(systemAt(root, place.owner()), copy.name);
        }
        list.insert(iteratorAt(list, place.index() + 1), std::move(copy));
        return place.index() + 1;
    });
}

Place remove(Definition& root, const Place& place) {
    return changeSiblings(root, place, [&](auto& list) {
        list.erase(iteratorAt(list, place.index()));
        return std::min(place.index(), list.size() - 1);
    });
}

Place reorder(Definition& root, const Place& place, std::size_t index) {
    return changeSiblings(root, place, [&](auto& list) {
        if (index >= list.size()) {
            return place.index();
        }
        auto moved = std::move(list[place.index()]);
        list.erase(iteratorAt(list, place.index()));
        list.insert(iteratorAt(list, index), std::move(moved));
        return index;
    });
}

Definition soloOf(Definition root, const Place& place) {
    Definition& system = systemAt(root, place);
    for (Definition& child : system.children) {
        child.settings.enabled = false;
    }
    if (!place.effector) {
        return root;
    }
    const bool isEmitter = roleOf(system.effectors.at(*place.effector).effector) == Role::emitter;
    for (Definition::Entry& entry : system.effectors) {
        const Role role = roleOf(entry.effector);
        entry.enabled &= role != Role::force && role != Role::look && (!isEmitter || role != Role::emitter);
    }
    system.effectors[*place.effector].enabled = true;
    return root;
}

} // namespace mote::editor
