#pragma once

#include "mote/library.hpp"
#include "properties.hpp"

namespace mote::detail {

/// The two engines that play Particle Designer's settings, each in its own way.
enum class Runtime : std::uint8_t { starling, cocos };

/// The properties have the keys of a property list.
[[nodiscard]] Effect designedEffect(const SourceFile& source, Properties& properties, Runtime runtime);

} // namespace mote::detail
