#pragma once

#include "mote/param.hpp"

#include <cstddef>
#include <type_traits>

namespace mote {

namespace detail {
class BatchRunner;
} // namespace detail

/// A particle that `ParticleSystem::emit` is making. The effectors have initialised it, in the emitter's coordinates.
class Newborn {
public:
    /// From 0, within this call of `emit`.
    [[nodiscard]] std::size_t index() const noexcept { return m_index; }

    /// Throws `Error` unless the parameter is varying: declared so, or written by an effector.
    template <class T>
    void set(Param<T> parameter, const std::type_identity_t<T>& value) const {
        if constexpr (Numeric<T>) {
            setNumbers(parameter, value);
        } else {
            *static_cast<T*>(object(parameter)) = value;
        }
    }

private:
    friend class detail::BatchRunner;

    Newborn(detail::BatchRunner& batch, std::size_t slot, std::size_t index)
        : m_batch(&batch), m_slot(slot), m_index(index) {}
    void setNumbers(const detail::ParamKey& key, const Numbers& value) const;
    [[nodiscard]] void* object(const detail::ParamKey& key) const;

    detail::BatchRunner* m_batch;
    std::size_t m_slot;
    std::size_t m_index;
};

} // namespace mote
