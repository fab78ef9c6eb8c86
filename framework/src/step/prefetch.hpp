#pragma once

#include "instance/instance.hpp"

/// Many small systems do not fit the caches together, so the next one's memory is asked for while one is worked on.
namespace mote::detail {

/// The members of an instance that stepping and drawing touch.
void prefetchInstance(const Instance& instance) noexcept;
/// What a step needs of the small arrays that those members point to.
void prefetchArrays(const Instance& instance) noexcept;
void prefetchChildren(const Instance& instance) noexcept;
/// Where the next newborn's id goes, which the update of the living has not touched.
void prefetchIds(const Ring& ring) noexcept;
void prefetchDrawnColumns(const Instance& instance) noexcept;

} // namespace mote::detail
