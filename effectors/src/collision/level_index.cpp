#include "collision/level_index.hpp"

#include "mote/detail/epoch.hpp"

#include <cstring>

namespace mote::detail {

LevelCache& LevelCache::operator=(const LevelCache& other) noexcept {
    if (LevelIndex* own = m_index; own != nullptr && this != &other) {
        own->expire();
    }
    return *this;
}

LevelCache::~LevelCache() {
    const std::unique_ptr<LevelIndex> owned{m_index};
}

LevelIndex& LevelCache::index() const {
    LevelIndex* known = m_index;
    if (known == nullptr) {
        auto made = std::make_unique<LevelIndex>();
        known = m_index.compare_exchange_strong(known, made.get()) ? made.release() : known;
    }
    return *known;
}

void LevelIndex::follow(const Colliders& level) {
    if (const std::uint64_t now = epoch(); m_epoch < now) {
        const std::scoped_lock lock{m_mutex};
        if (m_epoch < now) {
            catchUp(level);
            m_epoch = now;
        }
    }
}

void LevelIndex::followOnce(const Colliders& colliders) {
    if (m_epoch == 0) {
        follow(colliders);
    }
}

void LevelIndex::followNow(const Colliders& level) {
    const std::scoped_lock lock{m_mutex};
    catchUp(level);
}

LevelIndex::Version& LevelIndex::spareVersion() {
    const auto spare = std::ranges::find_if(
        m_versions, [this](const Version& each) { return &each != m_present && each.places.use_count() == 1; });
    return spare != m_versions.end() ? *spare : m_versions.emplace_back();
}

// Unless the colliders have changed, this writes nothing that another thread reads.
void LevelIndex::catchUp(const Colliders& level) {
    Version& latest = spareVersion();
    const std::vector<float>& places = *latest.places;
    rememberLevel(level, *latest.places);
    if (m_present != nullptr && m_present->places->size() == places.size() &&
        std::memcmp(m_present->places->data(), places.data(), std::span{places}.size_bytes()) == 0) {
        return;
    }
    if (ColliderGrid::isWorthIt(level)) {
        m_grid.update(level);
    }
    m_present = &latest;
    ++m_presentNumber;
}

const LevelChanges& LevelIndex::changesSince(const Colliders& level, std::span<const float> places) {
    static const LevelChanges noChanges;
    if (places.empty() || places.data() == m_present->places->data()) {
        return noChanges;
    }
    const std::scoped_lock lock{m_mutex};
    for (Version& version : m_versions) {
        if (version.places->data() == places.data()) {
            if (std::exchange(version.changesTo, m_presentNumber) != m_presentNumber) {
                findChanges(level, places, version.changes);
            }
            return version.changes;
        }
    }
    thread_local LevelChanges ofOwnPlaces; // As after loading or `shiftOrigin`.
    findChanges(level, places, ofOwnPlaces);
    return ofOwnPlaces;
}

} // namespace mote::detail
