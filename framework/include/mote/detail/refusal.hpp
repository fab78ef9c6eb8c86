#pragma once

#include "mote/error.hpp"

#include <cstdint>

namespace mote::detail {

/// Input past a limit. Unlike other trouble with a texture, it fails the effect.
class Refusal : public Error {
public:
    using Error::Error;
};

/// Throws `Refusal` for more than `limits::imagePixels`.
void checkImageSize(std::uint64_t width, std::uint64_t height);

} // namespace mote::detail
