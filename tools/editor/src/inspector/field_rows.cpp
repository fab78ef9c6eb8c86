// The layout of FieldEditor's rows, and its plain fields.

#include "inspector/field_editor.hpp"
#include "model/probes.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/effectors/formula.hpp"
#include "widgets/numbers.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

std::string helpFor(const FieldInfo& info) {
    const std::string unit = info.unit.empty() ? "" : ' ' + std::string{info.unit};
    const bool hasMin = info.min > -limits::magnitude;
    const bool hasMax = info.max < limits::seconds;
    std::string text{info.help};
    if (hasMin && hasMax) {
        text += "\nFrom " + detail::spell(info.min) + " to " + detail::spell(info.max) + unit + '.';
    } else if (hasMin || hasMax) {
        text +=
            (hasMin ? "\nAt least " + detail::spell(info.min) : "\nAt most " + detail::spell(info.max)) + unit + '.';
    }
    return text;
}

/// The widgets line up, but for those whose label is too long for that.
float labelWidth(std::string_view words) {
    const auto upTo = [](float share) { return std::floor(share * ImGui::GetWindowWidth()) - ImGui::GetCursorPosX(); };
    return std::max({upTo(0.4f), std::min(widthOf(words), upTo(0.65f)), scaled(20)});
}

} // namespace

FieldEditor::FieldEditor(Workbench& bench, ImagePicker& images)
    : m_bench(bench), m_document(bench.document()), m_images(images),
      m_parameters(parametersAt(m_document.draft(), m_document.selection())),
      m_is3d(is3dAt(m_document.draft(), m_document.selection())), m_pointer(m_document.selection().pointer()) {}

void FieldEditor::edit(Visit fields, const std::string& pointer) {
    const std::string outer = std::exchange(m_pointer, m_pointer + pointer);
    const std::optional<Numbers> outerValue = std::exchange(m_newValue, std::nullopt);
    fields(*this);
    if (const std::optional<Numbers> value = std::exchange(m_newValue, outerValue)) {
        fillOpenFields(fields, *value, true);
    }
    m_pointer = outer;
}

void FieldEditor::editSome(Visit fields, std::span<const std::string_view> names, bool areListed) {
    m_filter = {m_pointer, names, areListed};
    edit(fields);
    m_filter.reset();
}

bool FieldEditor::editAs(const NextRow& next, FunctionRef<void()> field) {
    bool isPressed = false;
    m_next = next;
    m_buttonPressed = &isPressed;
    field();
    m_next = {};
    m_buttonPressed = nullptr;
    return isPressed;
}

bool FieldEditor::isHidden(std::string_view name) const {
    return m_filter && m_filter->pointer == m_pointer &&
           (std::ranges::count(m_filter->names, name) > 0) != m_filter->areListed;
}

std::string FieldEditor::pathOf(std::string_view name) const {
    std::string path = (m_pointer + '/' + std::string{name}).substr(m_document.selection().pointer().size() + 1);
    std::ranges::replace(path, '/', '.');
    return path;
}

void FieldEditor::label(std::string_view name, const FieldInfo& info, bool isQuiet) {
    if (!std::exchange(m_hasLabel, false)) {
        const std::string words = asWords(name);
        ImGui::Dummy({labelWidth(words), ImGui::GetFrameHeight()});
        Area area = lastItemArea();
        if (!drawText(words, area, isQuiet ? theme::quiet : theme::text)) {
            landmark("shortened " + words);
        }
        area.cutLeft(widthOf(words) + scaled(5));
        if (widthOf(info.unit) <= area.size.x) {
            drawText(info.unit, area, faded(theme::quiet, 0.7f));
        }
        tooltip(std::string{name} + ": " + helpFor(info));
    }
    ImGui::SameLine();
}

void FieldEditor::showButton(std::string_view name, const NextRow& next) {
    if (next.button) {
        ImGui::SameLine();
        *m_buttonPressed = iconButton(*next.button, next.buttonHelp);
        landmark(pathOf(name) + " button");
    }
}

void FieldEditor::row(std::string_view name, const FieldInfo& info, FunctionRef<bool()> widget, int buttons) {
    if (isHidden(name)) {
        return;
    }
    const IdScope id{name};
    const NextRow next = std::exchange(m_next, {});
    label(name, info, next.isQuiet);
    const float width = widthBeforeButtons(buttons + (next.button ? 1 : 0));
    landmark(pathOf(name), {ImGui::GetCursorScreenPos(), {width, ImGui::GetFrameHeight()}});
    ImGui::PushItemWidth(width);
    m_isChanged |= widget();
    ImGui::PopItemWidth();
    showButton(name, next);
}

bool FieldEditor::foldingRow(std::string_view name, const FieldInfo& info, bool startsOpen,
                             const std::string& summary) {
    if (isHidden(name) || std::exchange(m_hasLabel, false)) {
        return !isHidden(name);
    }
    const IdScope id{name};
    const NextRow next = std::exchange(m_next, {});
    const ImGuiID state = ImGui::GetID("open");
    bool isOpen = ImGui::GetStateStorage()->GetBool(state, startsOpen && !next.summary);
    const float column = labelWidth(asWords(name)) + ImGui::GetStyle().ItemSpacing.x;
    if (ImGui::InvisibleButton("fold",
                               {std::max(widthBeforeButtons(next.button ? 1 : 0), 1.f), ImGui::GetFrameHeight()})) {
        isOpen = !isOpen;
        ImGui::GetStateStorage()->SetBool(state, isOpen);
    }
    landmark(pathOf(name));
    tooltip(info.help);
    Area area = lastItemArea();
    drawText(asWords(name), area.cutLeft(column), next.isQuiet ? theme::quiet : theme::text);
    drawIcon(isOpen ? Icon::unfolded : Icon::folded, area.cutLeft(scaled(20)).middle(),
             ImGui::IsItemHovered() ? theme::text : theme::quiet);
    drawText(next.summary.value_or(summary), area, theme::quiet);
    showButton(name, next);
    return isOpen;
}

void FieldEditor::within(std::string_view name, FunctionRef<void()> rows) {
    const IdScope id{name};
    ImGui::Indent();
    edit([&](Fields&) { rows(); }, '/' + std::string{name});
    ImGui::Unindent();
}

void FieldEditor::showProblems(std::string_view name) {
    const std::string pointer = m_pointer + '/' + std::string{name};
    for (const Diagnostic& problem : m_document.problems()) {
        if (!isHidden(name) && leadsInto(problem.pointer, pointer) && m_shownProblems.insert(&problem).second) {
            showWrapped(problem.message, theme::error);
            landmark("error " + problem.message);
        }
    }
}

void FieldEditor::showOtherProblems() {
    for (const Diagnostic& problem : m_document.problems()) {
        if (!m_shownProblems.contains(&problem) &&
            placeOf(m_document.draft(), problem.pointer) == m_document.selection()) {
            showWrapped(problem.message, theme::error);
            landmark("error " + problem.message);
        }
    }
}

bool FieldEditor::numbersWidget(Numbers& value, const FieldInfo& info) const {
    if (value.count == componentCount<Color>) {
        return editColor(value);
    }
    const bool hidesZ = value.count == 3 && value[2] == 0 && !m_is3d;
    return dragNumbers(std::span{value.values}.first(hidesZ ? 2 : value.count), info);
}

void FieldEditor::onNumbers(std::string_view name, Numbers& value, bool resizable, const FieldInfo& info) {
    if (m_hidesHandles && name.starts_with("handle")) {
        return;
    }
    FieldInfo shown = info;
    if (resizable && info.unit.empty()) {
        shown.unit = m_valueInfo.unit;
        shown.min = std::max(info.min, m_valueInfo.min);
        shown.max = std::min(info.max, m_valueInfo.max);
    }
    row(name, shown, [&] { return numbersWidget(value, shown); });
    showProblems(name);
}

void FieldEditor::onInteger(std::string_view name, std::int64_t& value, const FieldInfo& info) {
    const auto min = static_cast<std::int64_t>(std::max(info.min, -limits::magnitude));
    const auto max = static_cast<std::int64_t>(std::min(info.max, limits::magnitude));
    const float speed = std::max(0.1f, std::abs(static_cast<float>(value)) / 100);
    row(name, info, [&] { return ImGui::DragScalar("##number", ImGuiDataType_S64, &value, speed, &min, &max); });
    showProblems(name);
}

void FieldEditor::onFlag(std::string_view name, bool& value, const FieldInfo& info) {
    row(name, info, [&] { return ImGui::Checkbox("##flag", &value); });
    showProblems(name);
}

void FieldEditor::onText(std::string_view name, std::string& value, const FieldInfo& info) {
    const Place& selection = m_document.selection();
    const Formula* formula =
        selection.effector
            ? systemAt(m_document.draft(), selection).effectors[*selection.effector].effector.as<Formula>()
            : nullptr;
    if (formula != nullptr && &formula->formula == &value) {
        editFormula(name, value);
    } else {
        row(name, info, [&] { return textBox(value); });
    }
    showProblems(name);
}

void FieldEditor::onChoice(std::string_view name, std::size_t& index, std::span<const std::string_view> choices,
                           const FieldInfo& info) {
    row(name, info, [&] { return choose(index, choices); });
    showProblems(name);
}

void FieldEditor::onGroup(std::string_view name, Visit members, const FieldInfo& info) {
    if (foldingRow(name, info, true)) {
        within(name, [&] { edit(members); });
    }
    showProblems(name);
}

} // namespace mote::editor
