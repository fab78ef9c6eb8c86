#pragma once

#include "mote/fields.hpp"

/// Each returns whether the user changed the value.
namespace mote::editor {

/// Dragging stays in the range. Typing does not, so that the effect's own message can say what is wrong.
bool dragNumber(float& number, const FieldInfo& info);
/// Side by side.
bool dragNumbers(std::span<float> numbers, const FieldInfo& info);
bool editColor(Numbers& color, bool hasAlpha = true);

} // namespace mote::editor
