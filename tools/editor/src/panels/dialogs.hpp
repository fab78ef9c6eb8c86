#pragma once

#include "widgets/folder_list.hpp"
#include "widgets/workbench.hpp"
#include "window/window_input.hpp"

namespace mote::editor {

/// A dialog in the middle of the window, which is open for as long as it is wanted.
void modal(const char* id, bool isWanted, float width, FunctionRef<void()> contents);

/// Puts what `FileActions` waits for to the user. Enter gives the first answer, and Escape the last.
class Dialogs {
public:
    explicit Dialogs(Workbench& bench) : m_bench(bench) {}

    void show(const std::optional<WindowInput>& keyPress);

private:
    void ask(std::optional<std::size_t> chosen);
    void askForFile(bool isEntered, bool isCancelled);

    Workbench& m_bench;
    FolderList m_list;
    std::string m_name;
    bool m_wasAskingForFile = false;
    bool m_hasEnteredFolder = false;
};

} // namespace mote::editor
