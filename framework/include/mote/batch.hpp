#pragma once

#include "mote/fields.hpp"
#include "mote/part_bases.hpp"
#include "mote/raw_batch.hpp"
#include "mote/step.hpp"

#include <Eigen/Core>

#include <algorithm>
#include <optional>

/// Include this to write an effector, a shape or a distribution. It brings `EffectorBase`, `ShapeBase` and
/// `DistributionBase`, and all that their hooks are given.
namespace mote {

using Column = Eigen::Map<Eigen::ArrayXf>;
using ConstColumn = Eigen::Map<const Eigen::ArrayXf>;

template <class Array>
struct Columns2 {
    Array x, y;
};
template <class Array>
struct Columns3 {
    Array x, y, z;
};
template <class Array>
struct ColorColumns {
    Array r, g, b, a;
};

/// Contiguous particles, with each parameter as Eigen arrays. Some slots may be holes, whose values mean nothing and
/// may be overwritten freely. Arrays last until the hook returns.
///
/// Eigen's arithmetic is the same everywhere, but its sin, exp, log and sqrt are not: use <mote/math.hpp> and
/// `std::sqrt`.
class Batch {
public:
    explicit Batch(RawBatch& raw) noexcept : m_raw(raw) {}

    /// For what needs no arrays: ids, events, single kills.
    [[nodiscard]] RawBatch& raw() const noexcept { return m_raw; }
    [[nodiscard]] Eigen::Index size() const noexcept { return static_cast<Eigen::Index>(m_raw.size()); }

    /// An array for a float, and arrays named x, y, z or r, g, b, a for the rest; a uniform is spread over the batch.
    template <Numeric T>
    [[nodiscard]] auto operator[](const Input<T>& input) const {
        return gather<T>([&](std::size_t c) { return spread(m_raw.read(input, c)); });
    }

    /// A port's arrays, writable unless it only reads. A type that is not numeric gives something to index by slot.
    template <class T, Access Use>
    [[nodiscard]] auto operator[](const Port<T, Use>& port) const {
        if constexpr (!Numeric<T>) {
            return m_raw.objects(port);
        } else if constexpr (Use == Access::read || Use == Access::before) {
            return gather<T>([&](std::size_t c) { return spread(m_raw.read(port, c)); });
        } else {
            return gather<T>([&](std::size_t c) { return (*this)[m_raw.write(port, c)]; });
        }
    }

    /// Wraps a column of `Samples` or of a `Placement`.
    [[nodiscard]] Column operator[](float* column) const { return {column, size()}; }

    /// The fast path: the input's one value, if all particles share it.
    template <Numeric T>
    [[nodiscard]] std::optional<T> uniform(const Input<T>& input) const {
        Numbers shared;
        for (std::size_t c = 0; c < componentCount<T>; ++c) {
            const RawColumn values = m_raw.read(input, c);
            if (!values.isUniform()) {
                return std::nullopt;
            }
            shared.values[c] = values.uniform;
        }
        return shared.as<T>();
    }

    /// Seconds: the step's length for old particles, and each one's own share of it for the newborn and the dying.
    [[nodiscard]] ConstColumn dt() const { return spread(m_raw.dt()); }
    /// Evenly in [0, 1), and a pure function of the seed, the particle, the effector and `key`.
    [[nodiscard]] Column random(std::uint32_t key) const { return (*this)[m_raw.random(key)]; }
    [[nodiscard]] Column scratch() const { return (*this)[m_raw.scratch()]; }
    [[nodiscard]] auto alive() const { return ConstColumn{m_raw.normalizedAge(), size()} < 1.f; }

    /// Ends, in `update`, the particles for which `mask` is true.
    template <class Mask>
    void kill(const Eigen::ArrayBase<Mask>& mask) const {
        for (Eigen::Index slot = 0; slot < size(); ++slot) {
            if (mask(slot)) {
                m_raw.kill(static_cast<std::size_t>(slot));
            }
        }
    }

private:
    [[nodiscard]] ConstColumn spread(RawColumn values) const {
        if (!values.isUniform()) {
            return {values.data, size()};
        }
        float* column = m_raw.scratch();
        std::fill_n(column, m_raw.size(), values.uniform);
        return {column, size()};
    }

    template <class T, class Component>
    static auto gather(const Component& at) {
        using Array = decltype(at(0));
        if constexpr (componentCount<T> == 1) {
            return at(0);
        } else if constexpr (componentCount<T> == 2) {
            return Columns2<Array>{at(0), at(1)};
        } else if constexpr (componentCount<T> == 3) {
            return Columns3<Array>{at(0), at(1), at(2)};
        } else {
            return ColorColumns<Array>{at(0), at(1), at(2), at(3)};
        }
    }

    RawBatch& m_raw;
};

} // namespace mote
