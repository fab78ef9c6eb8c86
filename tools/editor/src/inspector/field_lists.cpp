// FieldEditor's optional fields, lists and curves.

#include "inspector/field_editor.hpp"
#include "mote/detail/spelling.hpp"
#include "widgets/curve_editor.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>
#include <array>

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
        editKeys(name, sequence, **keys);
    }
    showProblems(name);
}

void FieldEditor::editKeys(std::string_view name, const Sequence& sequence, std::vector<Key>& keys) {
    const IdScope id{name};
    const ImGuiID selection = ImGui::GetID("selected");
    std::size_t selected =
        std::min(static_cast<std::size_t>(ImGui::GetStateStorage()->GetInt(selection)), keys.size() - 1);
    m_isChanged |= editCurve(keys, selected, m_bench);
    ImGui::GetStateStorage()->SetInt(selection, static_cast<int>(selected));
    m_hasLabel = true;
    m_hidesHandles = keys[selected].ease != Ease::bezier;
    edit([&](Fields& f) { sequence.element(f, std::to_string(selected), selected); }, '/' + std::string{name});
    m_hidesHandles = false;
}

void FieldEditor::editOptional(std::string_view name, const Sequence& optional, const FieldInfo& info) {
    if (auto* const* flag = std::any_cast<std::optional<bool>*>(&optional.container)) {
        constexpr std::array<std::string_view, 3> choices{"default", "no", "yes"};
        std::size_t index = !**flag ? 0 : ***flag ? 2 : 1;
        row(name, info, [&] { return choose(index, choices); });
        **flag = index == 0 ? std::nullopt : std::optional{index == 2};
        return;
    }
    bool isSet = optional.size > 0;
    row(name, info, [&] {
        const bool isToggled = ImGui::Checkbox("##given", &isSet);
        landmark(pathOf(name) + " given");
        // Without the word, a number that is left to Mote would look as if it were off.
        if (!isSet && detail::lowerCase(info.help).find("default") != std::string::npos) {
            ImGui::SameLine();
            showText("default", theme::quiet);
        }
        return isToggled;
    });
    if (isSet && optional.size == 0) {
        makeFirstElement(optional);
    } else if (!isSet && optional.size > 0) {
        optional.resize(0);
    }
    if (isSet && !isHidden(name)) {
        m_hasLabel = true;
        optional.element(*this, name, 0);
        m_hasLabel = false;
    }
}

void FieldEditor::editList(std::string_view name, const Sequence& list, const FieldInfo& info) {
    constexpr std::size_t longestOpen = 16;
    bool isOpen = false;
    const bool isGrown = editAs({Icon::plus, "Add one"}, [&] {
        isOpen = foldingRow(name, info, list.size <= longestOpen, list.size > 0 ? std::to_string(list.size) : "none");
    });
    std::optional<std::size_t> removed;
    within(name, [&] {
        for (std::size_t index = 0; isOpen && index < list.size; ++index) {
            if (editAs({Icon::cross, "Remove it"}, [&] { list.element(*this, std::to_string(index), index); })) {
                removed = index;
            }
        }
    });
    if (removed) {
        list.erase(*removed);
    } else if (isGrown) {
        list.size == 0 ? makeFirstElement(list) : list.duplicate(list.size - 1);
    }
    m_isChanged |= isGrown || removed.has_value();
}

} // namespace mote::editor
