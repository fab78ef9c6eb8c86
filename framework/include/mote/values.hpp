#pragma once

#include <cstddef>

namespace mote {

/// Float columns start at a multiple of this many floats and are padded to one, so vector code needs no tail.
inline constexpr std::size_t columnAlignment = 16;

/// One number for each slot, whether stored for each or shared by all.
struct Values {
    const float* column = nullptr; ///< Null if shared.
    float uniform = 0;

    [[nodiscard]] bool isUniform() const noexcept { return column == nullptr; }
    [[nodiscard]] bool isAlways(float value) const noexcept { return isUniform() && uniform == value; }
    [[nodiscard]] float operator[](std::size_t slot) const noexcept {
        return column != nullptr ? column[slot] : uniform;
    }
};

/// The same for a type that is not made of floats.
template <class T>
struct Objects {
    T* data = nullptr;
    bool isUniform = false;

    [[nodiscard]] T& operator[](std::size_t slot) const noexcept { return data[isUniform ? 0 : slot]; }
};

} // namespace mote
