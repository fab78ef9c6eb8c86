#pragma once

#include "model/file_actions.hpp"
#include "ui/folder_list.hpp"

namespace mote::editor {

/// The library's presets, and the files that it can read.
class Browser {
public:
    explicit Browser(FileActions& files);

    void show(FileActions& files, const Library& library);
    void turnToFiles() noexcept { m_turnsToFiles = true; }

private:
    void showFiles(FileActions& files, const Library& library);

    FolderList m_list;
    bool m_turnsToFiles;
};

} // namespace mote::editor
