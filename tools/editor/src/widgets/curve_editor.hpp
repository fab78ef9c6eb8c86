#pragma once

#include "widgets/workbench.hpp"

namespace mote::editor {

/// A graph whose keys can be dragged, or a ramp if they are colours, with its tools. Returns whether the keys changed.
/// `selected` is the index of a key; there is at least one.
bool editCurve(std::vector<Key>& keys, std::size_t& selected, Workbench& bench);

} // namespace mote::editor
