// FieldEditor's inputs, shapes and distributions.

#include "inspector/field_editor.hpp"
#include "model/offers.hpp"
#include "mote/detail/spelling.hpp"
#include "widgets/numbers.hpp"
#include "widgets/parameter_menus.hpp"
#include "widgets/widgets.hpp"
#include "window/gui_state.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <numeric>

namespace mote::editor {
namespace {

/// The constant that stands for the input best.
Numbers typicalValue(const AnyInput& input) {
    Numbers value = input.constant;
    if (input.distribution) {
        const auto [min, max] = input.distribution.extent();
        value = min;
        std::ranges::transform(min.values, max.values, value.values.begin(),
                               [](float low, float high) { return std::midpoint(low, high); });
    }
    value.count = input.components != 0 ? input.components : value.count;
    return value;
}

void makeConstant(AnyInput& input, const Numbers& value) {
    input.constant = value;
    input.parameter.clear();
    input.formula.clear();
    input.distribution = {};
}

std::string asFormula(const Numbers& value) {
    std::string text = detail::spell(value[0]);
    for (std::size_t c = 1; c < value.count; ++c) {
        text += ", " + detail::spell(value[c]);
    }
    return value.count > 1 ? '[' + text + ']' : text;
}

/// Dragging one end past the other takes that along.
bool editRange(Range& range, const FieldInfo& info) {
    std::array ends{range.min[0], range.max[0]};
    if (!dragNumbers(ends, info)) {
        return false;
    }
    if (ends[0] > ends[1] && !ImGui::GetIO().WantTextInput) {
        ends.fill(ends[0] != range.min[0] ? ends[0] : ends[1]);
    }
    range = {ends[0], ends[1]};
    return true;
}

bool pickNumericType(AnyInput& input) {
    bool isChanged = false;
    for (std::size_t index = 0; index < numericTypeTitles.size(); ++index) {
        if (menuItem(numericTypeTitles.at(index))) {
            makeConstant(input, onesOf(index + 1));
            isChanged = true;
        }
    }
    return isChanged;
}

} // namespace

bool FieldEditor::pickType(Part& part) {
    bool isChanged = false;
    for (const Part& type : m_bench.library.types()) {
        if (type.kind() != part.kind()) {
            continue;
        }
        const bool isPresent = part && part.name() == type.name();
        if (listItem(type.name(), isPresent) && !isPresent) {
            part = type;
            isChanged = true;
        }
        tooltip(type.help());
    }
    return isChanged;
}

void FieldEditor::editMembers(std::string_view name, Part& part, const FieldInfo& info) {
    const FieldInfo outer = std::exchange(m_valueInfo, part.kind() == Part::Kind::distribution ? info : FieldInfo{});
    if (part) {
        within(name, [&] { edit([&](Fields& f) { part.describe(f); }); });
    }
    m_valueInfo = outer;
    showProblems(name);
}

void FieldEditor::onPart(std::string_view name, Part& part, const FieldInfo& info) {
    row(name, info, [&] { return dropDown(part ? part.name() : "", [&] { return pickType(part); }); });
    editMembers(name, part, info);
}

bool FieldEditor::inputMenu(std::string_view name, AnyInput& input, const FieldInfo& info) {
    const Numbers typical = typicalValue(input);
    if (listItem("Constant", input.isConstant())) {
        makeConstant(input, typical);
        return true;
    }
    ImGui::Separator();
    if (pickType(input.distribution)) {
        input.parameter.clear();
        input.formula.clear();
        fillOpenFields([&](Fields& f) { f("", input.distribution); }, typical);
        if (auto* range = input.distribution.as<Range>()) {
            widen(*range, info);
        }
        return true;
    }
    ImGui::Separator();
    if (listItem("Formula", !input.formula.empty()) && input.formula.empty()) {
        std::string text = input.parameter.empty() ? asFormula(typical) : spelledInFormula({input.parameter, typical});
        makeConstant(input, typical);
        input.formula = std::move(text);
        return true;
    }
    std::optional<Subject> named;
    submenu("Parameter", [&] { named = pickSubject(m_parameters, input.components, Access::read); });
    if (menuItem("New uniform")) {
        named = {declareUniform(m_document.draft(), m_document.selection(), std::string{name}, typical), typical};
    }
    tooltip("A parameter of this system with the present value, which a game can set and a curve can drive.");
    if (named) {
        makeConstant(input, typical);
        input.parameter = named->name;
    }
    bool isRetyped = false;
    if (input.components == 0) {
        submenu("Type", [&] { isRetyped = pickNumericType(input); });
    }
    return isRetyped || named.has_value();
}

/// As wide as the panel, and as high as its lines. It is checked at each letter.
void FieldEditor::editFormula(std::string_view name, std::string& formula) {
    const IdScope id{"formula of " + std::string{name}};
    const auto lines = static_cast<float>(std::ranges::count(formula, '\n') + 1);
    const Vec2 size{widthBeforeButtons(1), ImGui::GetFrameHeight() + lines * ImGui::GetFontSize()};
    m_isChanged |= ImGui::InputTextMultiline("##formula", &formula, size, ImGuiInputTextFlags_CtrlEnterForNewLine);
    landmark(pathOf(name) + " text");
    guiState().fonts.noteCharacters(formula);
    tooltip("Such as 4 + 2 * sin(360 * Age), or random(1, 3). Ctrl+Enter begins a new line.");
    ImGui::SameLine();
    popup("names", iconButton(Icon::plus, "Append a parameter's name"), [&] {
        if (const std::optional<Subject> subject = pickSubject(m_parameters, 0, Access::read)) {
            formula += (formula.ends_with(' ') ? "" : " ") + spelledInFormula(*subject);
            m_isChanged = true;
        }
    });
    if (formula.empty()) { // It would be a constant again, in the middle of typing.
        formula = " ";
    }
}

void FieldEditor::onInput(std::string_view name, AnyInput& input, const FieldInfo& info) {
    // The most usual distribution fits in the row itself.
    const auto plainRange = [&] {
        Range* range = input.distribution.as<Range>();
        return range != nullptr && range->min.count == 1 && range->max.count == 1 ? range : nullptr;
    };
    const auto widget = [&] {
        const auto menu = [&] { return inputMenu(name, input, info); };
        bool isChanged = false;
        if (input.isConstant()) {
            isChanged = numbersWidget(input.constant, info);
        } else if (Range* range = plainRange()) {
            isChanged = editRange(*range, info);
        } else {
            isChanged = dropDown(input.distribution      ? std::string{input.distribution.name()}
                                 : input.formula.empty() ? "= " + input.parameter
                                                         : "Formula",
                                 menu);
        }
        ImGui::SameLine();
        const bool opens =
            iconButton(Icon::wave, "Make it a constant, random, a formula or a parameter", !input.isConstant());
        landmark(pathOf(name) + " kind");
        popup("kind", opens, [&] { isChanged |= menu(); });
        return isChanged;
    };
    row(name, info, widget, 1);
    if (!input.distribution && !input.formula.empty()) {
        editFormula(name, input.formula);
    }
    plainRange() != nullptr ? showProblems(name) : editMembers(name, input.distribution, info);
}

} // namespace mote::editor
