#include "inspector/inspector.hpp"

#include "model/roles.hpp"
#include "mote/detail/origin.hpp"
#include "widgets/widgets.hpp"

namespace mote::editor {

bool Inspector::editSystem(FieldEditor& fields, Definition& system) {
    constexpr std::array<std::string_view, 7> usualSettings{"space",   "delay",     "duration", "loop",
                                                            "prewarm", "drawOrder", "pose"};
    const auto settings = [&](Fields& f) { system.settings.describe(f); };

    fields("name", system.name, {.help = "Differs from its siblings'. Games find children by it."});
    bool isChanged = fields.takeChange();
    if (const detail::Origin* origin = system.base ? detail::originOf(*system.base) : nullptr) {
        showHint("From " + origin->path + ". It is saved as changes to that file, unless you add or remove parts.");
    }
    if (foldingHeading("Particles", true)) {
        isChanged |= m_parameters.show(fields, system);
    }
    if (foldingHeading("Timing and place", true)) {
        fields.editSome(settings, usualSettings, true);
    }
    if (foldingHeading("More settings", false)) {
        fields.editSome(settings, usualSettings, false);
    }
    return isChanged;
}

void Inspector::show() {
    Document& document = m_bench.document();
    const Place& selection = document.selection();
    Definition& system = systemAt(document.draft(), selection);
    const IdScope opening{m_bench.files.documentId()};
    const IdScope id{selection.pointer()};
    ImGui::BeginChild("fields"); // Each part has its own scrolling.
    FieldEditor fields{m_bench, m_images};
    bool isChanged = false;
    if (selection.effector) {
        Effector& effector = system.effectors.at(*selection.effector).effector;
        showHeading(titleOf(effector));
        fields.edit([&](Fields& f) { effector.describe(f); });
        ImGui::Spacing();
        showHint(effector.help());
    } else {
        isChanged = editSystem(fields, system);
    }
    fields.showOtherProblems();
    ImGui::EndChild();
    if (fields.takeChange() || isChanged) {
        document.touch();
    }
}

} // namespace mote::editor
