#pragma once

#include "mote/function_ref.hpp"

#include <cstddef>

namespace mote::test {

/// How often the action calls any `operator new`, on any thread.
[[nodiscard]] std::size_t allocationsIn(FunctionRef<void()> action);

/// What `operator new` has given, and `operator delete` has not taken back.
[[nodiscard]] std::size_t bytesInUse();

} // namespace mote::test
