#include "mote/detail/parallel.hpp"

#include <exception>
#include <mutex>

namespace mote::detail {

void runInParallel(Executor* executor, std::size_t count, Executor::Task task) {
    std::mutex mutex;
    std::exception_ptr failure;
    std::size_t failedIndex = count;
    const auto guarded = [&](std::size_t index) {
        try {
            task(index);
        } catch (...) {
            const std::scoped_lock lock{mutex};
            if (index < failedIndex) {
                failedIndex = index;
                failure = std::current_exception();
            }
        }
    };
    if (executor != nullptr && count > 1) {
        executor->run(count, guarded);
    } else {
        for (std::size_t index = 0; index < count; ++index) {
            guarded(index);
        }
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace mote::detail
