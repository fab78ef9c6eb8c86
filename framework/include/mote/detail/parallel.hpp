#pragma once

#include "mote/executor.hpp"

namespace mote::detail {

/// Runs all the tasks, in turn if there is no executor. Then throws what the first task to fail, by index, threw.
void runInParallel(Executor* executor, std::size_t count, Executor::Task task);

} // namespace mote::detail
