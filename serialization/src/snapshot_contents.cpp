#include "snapshot_contents.hpp"

namespace mote::detail {

std::size_t ContentsBuilder::addEffect(PackedEffect definition, const Origin& origin, Records records) {
    const std::size_t place = add(std::move(definition), m_contents.definitions, m_definitions);
    const auto [entry, isNew] = m_effects.try_emplace({place, origin.path, origin.options, origin.fingerprint, records},
                                                      m_contents.effects.size());
    if (isNew) {
        m_contents.effects.push_back({place, {origin.path, origin.options, origin.fingerprint}, std::move(records)});
    }
    return entry->second;
}

std::size_t ContentsBuilder::add(PackedEffect packed, std::vector<PackedEffect>& list, Places& places) {
    for (SharedImage& image : packed.images) {
        image = *m_images.insert(image).first;
    }
    const auto [entry, isNew] = places.try_emplace({packed.text, packed.images}, list.size());
    if (isNew) {
        list.push_back(std::move(packed));
    }
    return entry->second;
}

} // namespace mote::detail
