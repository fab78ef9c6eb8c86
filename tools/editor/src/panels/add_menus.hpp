#pragma once

#include "widgets/workbench.hpp"

/// The items of the menus that add to the selected system.
namespace mote::editor {

/// A search box, and below it the matches or else the effectors by role. `query` lasts between frames.
void showEffectorSearch(Workbench& bench, std::string& query);
void showEffectorsByRole(Workbench& bench);
void showChildKinds(Workbench& bench);

} // namespace mote::editor
