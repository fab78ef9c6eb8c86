#include "model/place.hpp"

namespace mote::editor {

Place Place::child(std::size_t index) const {
    Place place{system};
    place.system.push_back(index);
    return place;
}

Place Place::owner() const {
    return effector || system.empty() ? Place{system} : Place{{system.begin(), system.end() - 1}};
}

std::string Place::pointer() const {
    std::string text;
    for (const std::size_t each : system) {
        text += "/children/" + std::to_string(each);
    }
    return effector ? text + "/effectors/" + std::to_string(*effector) : text;
}

bool exists(const Definition& root, const Place& place) {
    return placeOf(root, place.pointer()) == place;
}

Place placeOf(const Definition& root, const std::string& pointer) {
    Place place;
    for (std::size_t index = 0; index < systemAt(root, place).children.size();) {
        if (leadsInto(pointer, place.child(index).pointer())) {
            place = place.child(std::exchange(index, 0));
        } else {
            ++index;
        }
    }
    for (std::size_t index = 0; index < systemAt(root, place).effectors.size(); ++index) {
        if (Place effector{place.system, index}; leadsInto(pointer, effector.pointer())) {
            return effector;
        }
    }
    return place;
}

bool leadsInto(std::string_view pointer, std::string_view outer) {
    return pointer.starts_with(outer) && (pointer.size() == outer.size() || pointer[outer.size()] == '/');
}

} // namespace mote::editor
