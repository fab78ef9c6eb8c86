#pragma once

#include "instance/instance.hpp"
#include "mote/particles.hpp"

namespace mote::detail {

/// The private members of the views of particles.
struct ParticlesAccess {
    static Particles of(const Instance& instance) noexcept { return Particles{instance}; }
    static const Instance& instanceOf(const Particles& particles) noexcept { return *particles.m_instance; }

    /// Slots of the ring, without the results of cosmetic effectors.
    static Slice slice(const Instance& instance, Ring::Span span) noexcept {
        Slice slice;
        slice.m_instance = &instance;
        slice.m_normalizedAge = span.count > 0 ? instance.ring.column(column::normalizedAge) + span.first : nullptr;
        slice.m_first = span.first;
        slice.m_size = span.count;
        return slice;
    }
    /// `cosmetics` has a column for each of `Program::cosmeticScratch`, and outlives the result.
    static Slice withCosmetics(Slice slice, const float* const* cosmetics) noexcept {
        slice.m_cosmetics = cosmetics;
        return slice;
    }
    /// A column of the ring, from the slice's first slot.
    static const float* stored(const Slice& slice, std::size_t column) noexcept {
        return slice.m_instance->ring.column(column) + slice.m_first;
    }
    /// The particles of several systems, of which `instance` is the first.
    static Slice packed(const Instance& instance, BatchRunner& batch, std::size_t size) noexcept {
        Slice slice;
        slice.m_instance = &instance;
        slice.m_packed = &batch;
        slice.m_size = size;
        return slice;
    }
};

/// `Particles::visitSlice` for any piece of the ring that starts on a whole vector.
void visitSlots(const Instance& instance, Ring::Span span, FunctionRef<void(const Slice&)> visit);

} // namespace mote::detail
