#pragma once

#include "kernels/vector_math.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"
#include "mote/fields.hpp"
#include "mote/raw_batch.hpp"

#include <array>
#include <cmath>

namespace mote {

using RawColumns3 = std::array<RawColumn, 3>;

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

/// Whether a parameter is a velocity, or a component of one, and so grows with a magnified effect.
inline bool isVelocity(std::string_view parameter) {
    return parameter == param::speed.name || parameter.substr(0, parameter.find('.')) == param::velocity.name;
}

/// Why a value of `components` numbers does not fit the bound port; empty if it does.
inline std::string mismatch(std::string_view field, std::size_t components, const AnyPort& port) {
    if (detail::widensTo(components, port.boundComponents())) {
        return {};
    }
    return std::string{field} + " is a " + detail::numericTypeName(components) + ", but " +
           detail::quote(port.parameter) + " is a " + detail::numericTypeName(port.boundComponents());
}

inline void describeAxis(Fields& f, std::string_view name, Vec3& axis, std::string_view help) {
    f(name, axis, {.help = help});
    f.require(length(axis) != 0, name, "must not be zero");
}

} // namespace mote
