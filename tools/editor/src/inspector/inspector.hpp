#pragma once

#include "inspector/parameter_rows.hpp"

namespace mote::editor {

/// The fields of the selected effector, or the parameters and settings of the selected system.
class Inspector {
public:
    explicit Inspector(Workbench& bench) : m_bench(bench), m_images(bench), m_parameters(bench) {}

    void show();

private:
    /// Returns whether it changed the system.
    bool editSystem(FieldEditor& fields, Definition& system);

    Workbench& m_bench;
    ImagePicker m_images;
    ParameterRows m_parameters;
};

} // namespace mote::editor
