#pragma once

#include "mote/default_library.hpp"

#include <boost/serialization/binary_object.hpp>
#include <boost/serialization/level.hpp>
#include <boost/serialization/nvp.hpp>
#include <boost/serialization/tracking.hpp>

#include <algorithm>

/// Lets `ar & system` put a system's definition and state into the game's own Boost archive, of any kind, and rebuild
/// an empty system from it. Link Boost::serialization. Types come from `mote::library()`.
namespace mote {

template <class Archive>
void serialize(Archive& archive, ParticleSystem& system, unsigned /*version*/) {
    std::string bytes = Archive::is_saving::value ? saveSnapshot(system) : std::string{};
    std::uint64_t size = bytes.size();
    archive& boost::serialization::make_nvp("size", size);
    // In pieces, so that a wrong size takes no more memory than the archive has bytes.
    constexpr std::uint64_t piece = std::uint64_t{3} * 16384;
    for (std::uint64_t done = 0; done < size; done += piece) {
        const std::uint64_t length = std::min<std::uint64_t>(piece, size - done);
        bytes.resize(std::max<std::size_t>(bytes.size(), static_cast<std::size_t>(done + length)));
        auto part = boost::serialization::make_binary_object(&bytes[static_cast<std::size_t>(done)],
                                                             static_cast<std::size_t>(length));
        archive& boost::serialization::make_nvp("snapshot", part);
    }
    if constexpr (Archive::is_loading::value) {
        detail::loadSnapshotAsSaved(system, bytes, library());
    }
}

} // namespace mote

// The snapshot has its own version, and Boost would accept a newer one of its own silently.
BOOST_CLASS_IMPLEMENTATION(mote::ParticleSystem, boost::serialization::object_serializable)
BOOST_CLASS_TRACKING(mote::ParticleSystem, boost::serialization::track_never)
