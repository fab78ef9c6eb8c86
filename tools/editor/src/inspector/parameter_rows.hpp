#pragma once

#include "inspector/field_editor.hpp"

namespace mote::editor {

/// The parameters of the selected system: those that it declares, and those that its look makes likely.
class ParameterRows {
public:
    explicit ParameterRows(Workbench& bench) : m_bench(bench) {}

    /// Returns whether it changed the system.
    bool show(FieldEditor& fields, Definition& system);

private:
    bool editParameter(FieldEditor& fields, Definition& system, Parameter parameter);
    void showMenu(const Definition& system, const Parameter& parameter);
    void showRenaming(const Parameter& parameter);
    bool showAddMenu(const FieldEditor& fields, Definition& system);

    Workbench& m_bench;
    std::string m_name; ///< As it is being typed, for a new parameter or in place of an old one's.
};

} // namespace mote::editor
