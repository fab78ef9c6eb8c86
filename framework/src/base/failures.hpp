#pragma once

#include "mote/error.hpp"

#include <exception>
#include <string>

namespace mote::detail {

/// In a handler: throws the exception on as an `Error` that names the system at `path`, with any other type nested in
/// it.
[[noreturn]] void rethrowWithPath(const std::string& path);

/// Returns what `action` does. What it throws gets the path of `system`.
template <class Named, class Action>
auto withPathOf(const Named& system, const Action& action) {
    try {
        return action();
    } catch (...) {
        rethrowWithPath(system.path());
    }
}

/// Keeps what `action` throws in `failure`, unless that has an exception already.
template <class Action>
void keepFirstFailure(std::exception_ptr& failure, const Action& action) {
    try {
        action();
    } catch (...) {
        failure = failure ? failure : std::current_exception();
    }
}

/// For work that is done again later, when its failure can be reported.
template <class Action>
void ignoreFailure(const Action& action) {
    std::exception_ptr ignored;
    keepFirstFailure(ignored, action);
}

inline void rethrowIfAny(const std::exception_ptr& failure) {
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace mote::detail
