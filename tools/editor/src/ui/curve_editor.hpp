#pragma once

#include "mote/effectors/curve.hpp"

namespace mote::editor {

/// A graph whose keys can be dragged, or a ramp if they are colours. Returns whether they changed.
/// `selected` is the index of a key; there is at least one.
bool editCurve(std::vector<Key>& keys, std::size_t& selected);

} // namespace mote::editor
