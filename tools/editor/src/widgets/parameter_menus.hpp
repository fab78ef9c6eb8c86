#pragma once

#include "model/scope.hpp"

/// The items of menus that pick a parameter.
namespace mote::editor {

/// By their number of components, from 1.
inline constexpr std::array numericTypeTitles{"Number", "Vec2", "Vec3", "Color"};

/// Numeric parameters and their components, the likeliest first. `components` is the type wanted, or 0 for any.
[[nodiscard]] std::optional<Subject> pickSubject(const std::vector<Parameter>& parameters, std::size_t components,
                                                 Access access);

} // namespace mote::editor
