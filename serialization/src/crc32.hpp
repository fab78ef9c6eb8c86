#pragma once

#include <cstdint>
#include <string_view>

namespace mote::detail {

/// The CRC-32 of zip and PNG.
[[nodiscard]] std::uint32_t crc32Of(std::string_view bytes) noexcept;

} // namespace mote::detail
