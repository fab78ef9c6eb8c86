#pragma once

#include <cstddef>
#include <string>
#include <typeinfo>

/// The types of parameters, as they are compared and named at run time.
namespace mote::detail {

/// For messages: "number", "Vec2", "Texture".
[[nodiscard]] std::string typeName(const std::type_info& type);
[[nodiscard]] const std::type_info& numericType(std::size_t components);
[[nodiscard]] std::string numericTypeName(std::size_t components);

/// Whether a value with `given` components can stand where `wanted` are: the same, or a `Vec2` for a `Vec3`.
[[nodiscard]] constexpr bool widensTo(std::size_t given, std::size_t wanted) {
    return given == wanted || (given == 2 && wanted == 3);
}

} // namespace mote::detail
