#pragma once

#include "mote/effectors/curve.hpp"

namespace mote::editor {

struct NamedCurve {
    const char* name;
    Curve curve;
};

/// To start from: of numbers, and of colours.
[[nodiscard]] std::vector<NamedCurve> usualSlopes();
[[nodiscard]] std::vector<NamedCurve> usualRamps();

/// The same curve from its end to its start. A step still holds the value of the key before it.
[[nodiscard]] std::vector<Key> mirrored(const std::vector<Key>& keys);

} // namespace mote::editor
