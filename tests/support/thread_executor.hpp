#pragma once

#include "mote/executor.hpp"

#include <atomic>
#include <thread>
#include <vector>

namespace mote::test {

/// Starts threads for each run, and hands out the tasks from the last, so that order cannot go unnoticed.
class ThreadExecutor final : public Executor {
public:
    explicit ThreadExecutor(unsigned threads) : m_threads(threads) {}

    void run(std::size_t count, Task task) override {
        ++runs;
        std::atomic<std::size_t> taken = 0;
        std::vector<std::thread> threads(m_threads);
        for (std::thread& thread : threads) {
            thread = std::thread{[&] {
                for (std::size_t index = taken++; index < count; index = taken++) {
                    task(count - 1 - index);
                }
            }};
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
    }

    std::atomic<std::size_t> runs = 0;

private:
    unsigned m_threads;
};

} // namespace mote::test
