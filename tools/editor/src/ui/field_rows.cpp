// The layout of FieldEditor's rows, and its plain fields.

#include "model/probes.hpp"
#include "mote/detail/spelling.hpp"
#include "ui/field_editor.hpp"
#include "ui/widgets.hpp"

#include <imgui_stdlib.h>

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

void moveToWidgetColumn() {
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), std::floor(0.395f * ImGui::GetWindowWidth())));
}

} // namespace

FieldEditor::FieldEditor(Document& document, const Library& library, FolderList& images, std::filesystem::path folder)
    : m_document(document), m_library(library), m_images(images), m_folder(std::move(folder)),
      m_parameters(parametersAt(document.draft(), document.selection())),
      m_is3d(is3dAt(document.draft(), document.selection())), m_pointer(document.selection().pointer()) {}

void FieldEditor::edit(Visit fields, const std::string& pointer) {
    const std::string outer = std::exchange(m_pointer, m_pointer + pointer);
    fields(*this);
    if (const std::optional<Numbers> value = std::exchange(m_newValue, std::nullopt)) {
        fillOpenFields(fields, *value, true);
    }
    m_pointer = outer;
}

void FieldEditor::withButton(const char* label, std::string_view help, FunctionRef<void()> field,
                             FunctionRef<void()> action) {
    bool isPressed = false;
    m_button = {label, help, &isPressed};
    field();
    m_button.reset();
    if (isPressed) {
        action();
        m_isChanged = true;
    }
}

void FieldEditor::label(std::string_view name, const FieldInfo& info) {
    if (std::exchange(m_hasLabel, false)) {
        ImGui::SameLine();
        return;
    }
    ImGui::AlignTextToFramePadding();
    ImGui::BeginGroup();
    showText(name);
    if (!info.unit.empty()) {
        ImGui::SameLine();
        ImGui::TextDisabled("%s", std::string{info.unit}.c_str());
    }
    ImGui::EndGroup();
    tooltip(helpFor(info));
    moveToWidgetColumn();
}

void FieldEditor::row(std::string_view name, const FieldInfo& info, FunctionRef<bool()> widget, int buttons) {
    const IdScope id{name};
    const std::optional<Button> button = std::exchange(m_button, std::nullopt);
    label(name, info);
    ImGui::PushItemWidth(widthBeforeButtons(buttons + (button ? 1 : 0)));
    m_isChanged |= widget();
    ImGui::PopItemWidth();
    if (button) {
        ImGui::SameLine();
        *button->isPressed = squareButton(button->label, button->help);
    }
}

bool FieldEditor::foldingRow(std::string_view name, const FieldInfo& info, bool startsOpen,
                             const std::string& summary) {
    const IdScope id{name};
    if (std::exchange(m_hasLabel, false)) {
        return true;
    }
    ImGui::AlignTextToFramePadding();
    const bool isOpen = ImGui::TreeNodeEx(
        "fold", ImGuiTreeNodeFlags_NoTreePushOnOpen | (startsOpen ? ImGuiTreeNodeFlags_DefaultOpen : 0), "%s%s",
        std::string{name}.c_str(), summary.c_str());
    tooltip(info.help);
    if (const std::optional<Button> button = std::exchange(m_button, std::nullopt)) {
        ImGui::SameLine();
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight());
        *button->isPressed = squareButton(button->label, button->help);
    }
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
        if (leadsInto(problem.pointer, pointer) && m_shownProblems.insert(&problem).second) {
            showWrapped(problem.message, errorColor);
        }
    }
}

void FieldEditor::showOtherProblems() {
    for (const Diagnostic& problem : m_document.problems()) {
        if (!m_shownProblems.contains(&problem) &&
            placeOf(m_document.draft(), problem.pointer) == m_document.selection()) {
            showWrapped(problem.message, errorColor);
        }
    }
}

bool FieldEditor::numbersWidget(Numbers& value, const FieldInfo& info) const {
    if (value.count == componentCount<Color>) {
        return editColor(value);
    }
    const bool hidesZ = value.count == 3 && value[2] == 0 && !m_is3d;
    return dragNumbers(value, hidesZ ? 2 : value.count, info);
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
    row(name, info, [&] { return ImGui::DragScalar("", ImGuiDataType_S64, &value, speed, &min, &max); });
    showProblems(name);
}

void FieldEditor::onFlag(std::string_view name, bool& value, const FieldInfo& info) {
    row(name, info, [&] { return ImGui::Checkbox("", &value); });
    showProblems(name);
}

void FieldEditor::onText(std::string_view name, std::string& value, const FieldInfo& info) {
    row(name, info, [&] { return ImGui::InputText("", &value); });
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
