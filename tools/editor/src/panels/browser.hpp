#pragma once

#include "widgets/folder_list.hpp"
#include "widgets/workbench.hpp"

namespace mote::editor {

/// Moving pictures of the library's presets, of the files that it can read, and of the recent ones.
class Browser {
public:
    explicit Browser(Workbench& bench);

    void show();

private:
    enum class Shelf : std::uint8_t { presets, files, recent };

    void showTile(Tiles& tiles, const std::string& nameOrPath, bool isOpen, const std::string& help);
    void showFile(Tiles& tiles, const std::filesystem::path& file);

    Workbench& m_bench;
    FolderList m_folder;
    Shelf m_shelf;
};

} // namespace mote::editor
