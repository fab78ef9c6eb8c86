#pragma once

#include "mote/executor.hpp"

#include <memory>

namespace mote {

/// Runs tasks on oneTBB's threads. Built with the CMake option MOTE_WITH_TBB, which also defines that macro.
class TbbExecutor final : public Executor {
public:
    /// At most `threads`, counting the caller's, and no more than there are cores; 0 for all of those.
    explicit TbbExecutor(unsigned threads = 0);
    ~TbbExecutor() override;

    void run(std::size_t count, Task task) override;

private:
    struct Arena;
    std::unique_ptr<Arena> m_arena;
};

} // namespace mote
