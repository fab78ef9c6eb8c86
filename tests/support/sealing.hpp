#pragma once

#include <boost/crc.hpp>

#include <cstdint>
#include <cstring>
#include <string>

namespace mote::test {

inline constexpr std::size_t snapshotHeaderSize = 24;

/// Mends a snapshot's length and CRC, which would otherwise keep every change from the reader.
inline std::string sealed(std::string bytes) {
    constexpr std::size_t crcOffset = 12;
    if (bytes.size() >= snapshotHeaderSize) {
        const std::uint64_t length = bytes.size() - snapshotHeaderSize;
        boost::crc_32_type crc;
        crc.process_bytes(bytes.data() + snapshotHeaderSize, bytes.size() - snapshotHeaderSize);
        const std::uint32_t sum = crc.checksum();
        std::memcpy(&bytes[crcOffset], &sum, sizeof(sum));
        std::memcpy(&bytes[crcOffset + sizeof(sum)], &length, sizeof(length));
    }
    return bytes;
}

} // namespace mote::test
