#pragma once

#include "widgets/folder_list.hpp"
#include "widgets/workbench.hpp"

namespace mote::editor {

/// A button that shows a texture, and opens pictures of the built-in sprites and of image files to choose from.
class ImagePicker {
public:
    explicit ImagePicker(Workbench& bench) : m_bench(bench) {}

    /// Returns whether another was chosen.
    bool pick(Texture& texture);

private:
    [[nodiscard]] std::optional<Texture> showSprites(const Texture& present);
    [[nodiscard]] std::optional<Texture> showFiles(const Texture& present);

    Workbench& m_bench;
    FolderList m_files;
    bool m_showsFiles = false;
};

} // namespace mote::editor
