#pragma once

#include "mote/ports.hpp"

#include <array>
#include <string>
#include <vector>

/// What the editor can tell of any effector from its field list and its hooks.
namespace mote::editor {

/// In the order in which effectors usually run.
enum class Role : std::uint8_t { emitter, start, force, motion, path, look };

inline constexpr std::array roleTitles{"Emitters", "At birth", "Forces", "Motion", "After motion", "Over life"};

[[nodiscard]] Role roleOf(const Effector& effector);

/// Whether it gives newborns that parameter.
[[nodiscard]] bool sets(Effector effector, std::string_view parameter);
[[nodiscard]] std::vector<std::string> eventsOf(Effector effector);

/// The port for which an author must choose a parameter, if there is one.
[[nodiscard]] AnyPort* subjectOf(Effector& effector);
/// Its type, with its subject: "Animate Size".
[[nodiscard]] std::string titleOf(Effector effector);

} // namespace mote::editor
