#pragma once

#include "model/file_actions.hpp"
#include "ui/folder_list.hpp"

namespace mote::editor {

class FieldEditor;

/// The fields of the selected effector, or the parameters and settings of the selected system.
class Inspector {
public:
    void show(FileActions& files, const Library& library);

private:
    /// Each returns whether it changed the system.
    bool editSystem(FieldEditor& fields, Definition& system);
    bool addParameterMenu(const FieldEditor& fields, Definition& system);

    FolderList m_images;
    std::string m_newName;
};

} // namespace mote::editor
