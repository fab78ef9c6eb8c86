#pragma once

#include "mote/function_ref.hpp"
#include "mote/material.hpp"
#include "mote/value.hpp"

/// What textures and materials refer to.
namespace mote::detail {

/// Visits the value if it is a texture, or else those that it holds, such as a material's masks.
void forEachTexture(const Value& value, FunctionRef<void(const Texture&)> visit);
/// A copy of the value, with what `change` has made of each of those textures.
[[nodiscard]] Value withTextures(const Value& value, FunctionRef<void(Texture&)> change);

/// The names of the parameters that the material has turned on.
[[nodiscard]] std::vector<std::string_view> amountsOf(const Material& material);

} // namespace mote::detail
