#pragma once

#include "mote/detail/spelling.hpp"
#include "mote/fields.hpp"
#include "mote/raw_batch.hpp"

#include <array>
#include <cmath>

namespace mote {

using Values3 = std::array<Values, 3>;

template <class PortOrInput>
Values3 read3(RawBatch& batch, const PortOrInput& source) {
    return {batch.read(source, 0), batch.read(source, 1), batch.read(source, 2)};
}

inline std::array<float*, 3> write3(RawBatch& batch, const AnyPort& port) {
    return {batch.write(port, 0), batch.write(port, 1), batch.write(port, 2)};
}

/// `RawBatch::Change` for a vector.
struct Change3 {
    Values3 from;
    std::array<float*, 3> to{};

    Change3(RawBatch& batch, const AnyPort& port) {
        for (std::size_t c = 0; c < 3; ++c) {
            const RawBatch::Change change = batch.change(port, c);
            from[c] = change.from;
            to[c] = change.to;
        }
    }
};

inline Vec3 at(const Values3& vectors, std::size_t slot) {
    return {vectors[0][slot], vectors[1][slot], vectors[2][slot]};
}

inline float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline float length(Vec3 v) {
    return std::sqrt(dot(v, v));
}

/// 0 stays 0.
inline Vec3 normalized(Vec3 v) {
    const float size = length(v);
    return size > 0 ? Vec3{v.x / size, v.y / size, v.z / size} : Vec3{};
}

/// Why a value of `components` numbers does not fit the bound port; empty if it does.
inline std::string mismatch(std::string_view field, std::size_t components, const AnyPort& port) {
    if (detail::widensTo(components, port.components())) {
        return {};
    }
    return std::string{field} + " is a " + detail::numericTypeName(components) + ", but " +
           detail::quote(port.parameter) + " is a " + detail::numericTypeName(port.components());
}

inline void describeAxis(Fields& f, std::string_view name, Vec3& axis, std::string_view help) {
    f(name, axis, {.help = help});
    f.require(length(axis) != 0, name, "must not be zero");
}

} // namespace mote
