#pragma once

#include "step/batch_runner.hpp"

namespace mote::detail {

/// Turns the newborns that the tree's quality leaves out into holes. Returns how many.
[[nodiscard]] std::size_t thinNewborns(const Workspace::Newborns& newborns, const BatchRunner& batch);

} // namespace mote::detail
