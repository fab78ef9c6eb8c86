#pragma once

#include "model/file_actions.hpp"
#include "ui/folder_list.hpp"
#include "ui/window_input.hpp"

namespace mote::editor {

/// Puts what `FileActions` waits for to the user. Enter gives the first answer, and Escape the last.
class Dialogs {
public:
    void show(FileActions& files, const std::optional<WindowInput>& keyPress);

private:
    void askForFile(FileActions& files, bool isCancelled);

    FolderList m_list;
    std::string m_name;
    bool m_wasAskingForFile = false;
};

} // namespace mote::editor
