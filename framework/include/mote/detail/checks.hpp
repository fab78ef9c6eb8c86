#pragma once

#include "mote/param.hpp"
#include "mote/settings.hpp"

#include <array>
#include <string>
#include <string_view>
#include <utility>

/// The rules for the parts of a `Definition`. Each check throws an `Error` that names no system.
namespace mote::detail {

void checkName(std::string_view name);
/// Each diagnostic points to its field, from the system.
void checkSettings(Settings settings);
/// Returns the parameter as it is stored: a `Vec2` for a standard `Vec3` gets its z.
[[nodiscard]] Parameter checkParameter(Parameter parameter);
/// Whether a declaration is the game's own: it has no standard name, or it is a uniform or varying whose name gives
/// way. If it has that standard parameter's type too, the two are one.
[[nodiscard]] bool isGamesOwn(std::string_view name, Parameter::Kind kind);

/// Where a file, and so a diagnostic's pointer, has each kind of parameter.
inline constexpr std::array<std::pair<std::string_view, Parameter::Kind>, 3> parameterSections{
    {{"parameters", Parameter::Kind::standard},
     {"uniforms", Parameter::Kind::uniform},
     {"varyings", Parameter::Kind::varying}}};

/// The JSON pointer `parent`, with one more key.
[[nodiscard]] std::string pointerTo(std::string parent, std::string_view key);
/// The JSON pointer to a parameter, from its system.
[[nodiscard]] std::string pointerTo(const Parameter& parameter);

} // namespace mote::detail
