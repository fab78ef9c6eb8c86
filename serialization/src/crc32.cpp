#include "crc32.hpp"

#include <array>
#include <utility>

// It takes sixteen bytes a step, with a table for each. Boost.CRC takes one, and would be half of a snapshot's time.
namespace mote::detail {
namespace {

constexpr std::size_t crcStep = 16;

/// At [k][byte]: the remainder of that byte with k zero bytes after it.
constexpr auto crcTables = [] {
    constexpr std::uint32_t polynomial = 0xedb88320; // Lowest power first.
    std::array<std::array<std::uint32_t, 256>, crcStep> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t remainder = byte;
        for (int bit = 0; bit < 8; ++bit) {
            remainder = (remainder >> 1U) ^ ((remainder & 1U) * polynomial);
        }
        tables[0][byte] = remainder;
    }
    for (std::size_t k = 1; k < crcStep; ++k) {
        for (std::size_t byte = 0; byte < 256; ++byte) {
            tables[k][byte] = (tables[k - 1][byte] >> 8U) ^ tables[0][tables[k - 1][byte] & 0xffU];
        }
    }
    return tables;
}();

template <std::size_t... offset>
std::uint32_t stepCrc(std::uint32_t crc, std::string_view bytes, std::index_sequence<offset...> /*all*/) {
    const auto byteAt = [&](std::size_t at) {
        return (static_cast<unsigned char>(bytes[at]) ^ (at < 4 ? crc >> (8 * at) : 0U)) & 0xffU;
    };
    return (crcTables[crcStep - 1 - offset][byteAt(offset)] ^ ...);
}

} // namespace

std::uint32_t crc32Of(std::string_view bytes) noexcept {
    std::uint32_t crc = ~0U;
    for (; bytes.size() >= crcStep; bytes.remove_prefix(crcStep)) {
        crc = stepCrc(crc, bytes, std::make_index_sequence<crcStep>{});
    }
    for (const char byte : bytes) {
        crc = (crc >> 8U) ^ crcTables[0][(crc ^ static_cast<unsigned char>(byte)) & 0xffU];
    }
    return ~crc;
}

} // namespace mote::detail
