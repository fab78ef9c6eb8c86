#pragma once

#include "mote/function_ref.hpp"

#include <cstddef>

namespace mote {

/// Runs Mote's work on the game's threads. Results are the same bits with any executor, or with none.
class Executor {
public:
    using Task = FunctionRef<void(std::size_t)>;

    virtual ~Executor() = default;

    /// Calls `task` once for each index below `count`, in any order and on any threads, and returns when all are done.
    /// Tasks do not throw, but may call `run` themselves.
    virtual void run(std::size_t count, Task task) = 0;
};

} // namespace mote
