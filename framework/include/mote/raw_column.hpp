#pragma once

#include <cstddef>

namespace mote {

/// Float columns start at a multiple of this many floats and are padded to one, so vector code needs no tail.
inline constexpr std::size_t columnAlignment = 16;

/// One number for each slot, whether stored for each or shared by all.
struct RawColumn {
    const float* data = nullptr; ///< Null if shared.
    float uniform = 0;

    [[nodiscard]] bool isUniform() const noexcept { return data == nullptr; }
    [[nodiscard]] bool isAlways(float value) const noexcept { return isUniform() && uniform == value; }
    [[nodiscard]] float operator[](std::size_t slot) const noexcept { return data != nullptr ? data[slot] : uniform; }
};

/// One value for each slot, of a type that is not made of floats, whether stored for each or shared by all.
template <class T>
class ObjectColumn {
public:
    ObjectColumn(T* data, bool uniform) noexcept : m_data(data), m_isUniform(uniform) {}

    [[nodiscard]] bool isUniform() const noexcept { return m_isUniform; }
    [[nodiscard]] T& operator[](std::size_t slot) const noexcept { return m_data[m_isUniform ? 0 : slot]; }

private:
    T* m_data;
    bool m_isUniform;
};

} // namespace mote
