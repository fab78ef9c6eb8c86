#pragma once

#include "mote/function_ref.hpp"
#include "ring.hpp"

/// Sizes, colours and frames that nothing but drawing reads are no part of a system's state. The effectors that make
/// them, its looks, run when they are read: into scratch memory for a renderer, so that they never leave the caches,
/// and into spare columns of the ring for anyone else.
namespace mote::detail {

struct Binder;
struct Node;
struct Program;

/// Marks the stages that can wait.
void findLooks(Binder& binder);
/// Fills in `Program::offsetUpdates`, once the stages are bound.
void findOffsetUpdates(Binder& binder);

/// The columns of the ring that drawing is likely to read, for prefetching.
[[nodiscard]] std::vector<std::uint16_t> drawnColumnsOf(const Program& program);

/// Gives `visit` the columns of `Program::lookScratch` for a piece of the ring.
void visitLooks(const Node& node, Ring::Span span, FunctionRef<void(const float* const*)> visit);

/// One of those columns, for the whole ring. Any number of threads may ask at once.
[[nodiscard]] const float* storedLook(const Node& node, std::size_t look);

} // namespace mote::detail
