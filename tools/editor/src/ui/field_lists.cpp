// FieldEditor's optional fields, lists and curves.

#include "ui/curve_editor.hpp"
#include "ui/field_editor.hpp"
#include "ui/widgets.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

/// A new element is 0, which its range may not allow, and which as an optional count would allow nothing.
class IntoRange final : public Fields {
public:
    explicit IntoRange(bool isOptional) : m_isOptional(isOptional) {}

private:
    void onNumbers(std::string_view /*name*/, Numbers& value, bool /*resizable*/, const FieldInfo& info) override {
        for (float& number : std::span{value.values}.first(value.count)) {
            number = number < info.min ? std::clamp(1.f, info.min, info.max) : number;
        }
    }
    void onInteger(std::string_view /*name*/, std::int64_t& value, const FieldInfo& info) override {
        if (m_isOptional || static_cast<float>(value) < info.min) {
            value = static_cast<std::int64_t>(std::clamp(1000.f, info.min, info.max));
        }
    }

    bool m_isOptional;
};

void makeFirstElement(const Fields::Sequence& sequence) {
    IntoRange intoRange{sequence.isOptional};
    sequence.resize(1);
    sequence.element(intoRange, "", 0);
}

} // namespace

void FieldEditor::onSequence(std::string_view name, const Sequence& sequence, const FieldInfo& info) {
    auto* const* keys = std::any_cast<std::vector<Key>*>(&sequence.container);
    if (sequence.isOptional) {
        editOptional(name, sequence, info);
    } else if (keys == nullptr || (*keys)->empty()) {
        editList(name, sequence, info);
    } else {
        const IdScope id{name};
        const ImGuiID selection = ImGui::GetID("selected");
        std::size_t selected =
            std::min(static_cast<std::size_t>(ImGui::GetStateStorage()->GetInt(selection)), sequence.size - 1);
        m_isChanged |= editCurve(**keys, selected);
        ImGui::GetStateStorage()->SetInt(selection, static_cast<int>(selected));
        showHint("Drag keys. Double-click adds; right-click removes.");
        m_hasLabel = true;
        m_hidesHandles = (**keys)[selected].ease != Ease::bezier;
        edit([&](Fields& f) { sequence.element(f, std::to_string(selected), selected); }, '/' + std::string{name});
        m_hidesHandles = false;
    }
    showProblems(name);
}

void FieldEditor::editOptional(std::string_view name, const Sequence& optional, const FieldInfo& info) {
    bool isSet = optional.size > 0;
    row(name, info, [&] { return ImGui::Checkbox("##given", &isSet); });
    if (isSet && optional.size == 0) {
        makeFirstElement(optional);
    } else if (!isSet && optional.size > 0) {
        optional.resize(0);
    }
    if (isSet) {
        m_hasLabel = true;
        optional.element(*this, name, 0);
        m_hasLabel = false;
    }
}

void FieldEditor::editList(std::string_view name, const Sequence& list, const FieldInfo& info) {
    constexpr std::size_t longestOpen = 12;
    bool isOpen = false;
    bool isGrown = false;
    withButton(
        "+", "Add one",
        [&] { isOpen = foldingRow(name, info, list.size <= longestOpen, " (" + std::to_string(list.size) + ')'); },
        [&] { isGrown = true; });
    std::optional<std::size_t> removed;
    within(name, [&] {
        for (std::size_t index = 0; isOpen && index < list.size; ++index) {
            withButton(
                "x", "Remove it", [&] { list.element(*this, std::to_string(index), index); }, [&] { removed = index; });
        }
    });
    if (removed) {
        list.erase(*removed);
    } else if (isGrown) {
        list.size == 0 ? makeFirstElement(list) : list.duplicate(list.size - 1);
    }
}

} // namespace mote::editor
