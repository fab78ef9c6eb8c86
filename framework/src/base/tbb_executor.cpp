#include "mote/tbb_executor.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace mote {

struct TbbExecutor::Arena : tbb::task_arena {
    using tbb::task_arena::task_arena;
};

TbbExecutor::TbbExecutor(unsigned threads) {
    const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
    m_arena = std::make_unique<Arena>(static_cast<int>(threads == 0 ? cores : std::min(threads, cores)));
}

TbbExecutor::~TbbExecutor() = default;

void TbbExecutor::run(std::size_t count, Task task) {
    m_arena->execute([&] { tbb::parallel_for(std::size_t{0}, count, task); });
}

} // namespace mote
