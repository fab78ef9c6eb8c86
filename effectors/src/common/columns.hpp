#pragma once

#include "kernels/vector_math.hpp"
#include "mote/fields.hpp"
#include "mote/raw_batch.hpp"

#include <algorithm>
#include <array>
#include <cmath>

/// Reading and writing the columns of a batch as vectors and counts.
namespace mote {

using RawColumns3 = std::array<RawColumn, 3>;

/// The axes of an emitter that is neither turned nor scaled, as uniform columns.
inline constexpr RawColumns3 unitXColumns{{{nullptr, 1}, {}, {}}};
inline constexpr RawColumns3 unitYColumns{{{}, {nullptr, 1}, {}}};

template <class PortOrInput>
RawColumns3 read3(RawBatch& batch, const PortOrInput& source) {
    return {batch.read(source, 0), batch.read(source, 1), batch.read(source, 2)};
}

inline std::array<float*, 3> write3(RawBatch& batch, const AnyPort& port) {
    return {batch.write(port, 0), batch.write(port, 1), batch.write(port, 2)};
}

/// `RawBatch::Change` for a vector.
struct Change3 {
    RawColumns3 from;
    std::array<float*, 3> to{};

    Change3(RawBatch& batch, const AnyPort& port) {
        for (std::size_t c = 0; c < 3; ++c) {
            const RawBatch::Change change = batch.change(port, c);
            from[c] = change.from;
            to[c] = change.to;
        }
    }
};

inline Vec3 at(const RawColumns3& vectors, std::size_t slot) {
    return {vectors[0][slot], vectors[1][slot], vectors[2][slot]};
}

inline Vec3 vectorAt(const std::array<float*, 3>& columns, std::size_t slot) {
    return {columns[0][slot], columns[1][slot], columns[2][slot]};
}

inline void storeAt(const std::array<float*, 3>& columns, std::size_t slot, Vec3 vector) {
    columns[0][slot] = vector.x;
    columns[1][slot] = vector.y;
    columns[2][slot] = vector.z;
}

/// `Magnification::overall` for each slot.
inline RawColumn overallScale(RawBatch& batch) {
    return batch.perSystem([&](std::size_t slot) { return batch.magnification(slot).overall; });
}

/// `Magnification::alongAxes` for each slot.
inline RawColumns3 scaleAlongAxes(RawBatch& batch) {
    const auto along = [&](float Vec3::* axis) {
        return batch.perSystem([&](std::size_t slot) { return batch.magnification(slot).alongAxes.*axis; });
    };
    return {along(&Vec3::x), along(&Vec3::y), along(&Vec3::z)};
}

/// Reads a count from a float column, for use as the serial number of an event.
inline std::uint32_t serialOf(float count) {
    return count > 0 ? static_cast<std::uint32_t>(std::min(count, 0x1p31f)) : 0;
}

} // namespace mote
