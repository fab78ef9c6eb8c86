// FieldEditor's fields that name something: parameters, events, shapes, distributions and images.

#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
#include "ui/field_editor.hpp"
#include "ui/parameter_menus.hpp"
#include "ui/widgets.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mote::editor {
namespace {

/// A drop-down that shows `current`.
bool dropDown(std::string_view current, FunctionRef<bool()> items) {
    bool isChanged = false;
    if (ImGui::BeginCombo("##list", std::string{current}.c_str(), ImGuiComboFlags_HeightLargest)) {
        isChanged = items();
        if (isChanged) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndCombo();
    }
    return isChanged;
}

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

/// By a quarter each way, so that choosing it shows at once.
void widen(Range& range, const FieldInfo& info) {
    for (std::size_t c = 0; c < range.min.count && range.min.count != componentCount<Color>; ++c) {
        const float quarter = std::abs(range.min[c]) / 4;
        range.min.values[c] = std::max(range.min[c] - quarter, info.min);
        range.max.values[c] = std::min(range.max[c] + quarter, info.max);
    }
}

void showWhyNotLoaded(const Texture& texture, const Library& library) {
    try {
        static_cast<void>(library.loadImage(texture));
    } catch (const Error& error) {
        showWrapped(error.what(), errorColor);
    }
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

bool editFormula(std::string& formula) {
    const bool isChanged = ImGui::InputText("", &formula);
    if (formula.empty()) { // It would be a constant again, in the middle of typing.
        formula = " ";
    }
    return isChanged;
}

bool pickNumericType(AnyInput& input) {
    bool isChanged = false;
    if (input.components == 0 && ImGui::BeginMenu("Type")) {
        for (std::size_t index = 0; index < numericTypeTitles.size(); ++index) {
            if (ImGui::MenuItem(numericTypeTitles.at(index))) {
                makeConstant(input, onesOf(index + 1));
                isChanged = true;
            }
        }
        ImGui::EndMenu();
    }
    return isChanged;
}

bool isImageFile(const std::filesystem::path& file) {
    constexpr std::array<std::string_view, 8> extensions{".png", ".jpg", ".jpeg", ".bmp",
                                                         ".tga", ".gif", ".tif",  ".tiff"};
    return std::ranges::count(extensions, detail::lowerCase(detail::toUtf8(file.extension()))) > 0;
}

} // namespace

bool FieldEditor::pickType(Part& part) {
    bool isChanged = false;
    for (const Part& type : m_library.types()) {
        if (type.kind() != part.kind()) {
            continue;
        }
        const bool isPresent = part && part.name() == type.name();
        if (selectableText(type.name(), isPresent) && !isPresent) {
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
    if (selectableText("Constant", input.isConstant())) {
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
    if (selectableText("Formula", !input.formula.empty()) && input.formula.empty()) {
        std::string text = input.parameter.empty() ? asFormula(typical) : input.parameter;
        makeConstant(input, typical);
        input.formula = std::move(text);
        return true;
    }
    std::optional<Subject> named;
    if (ImGui::BeginMenu("Parameter")) {
        named = pickSubject(m_parameters, input.components, Access::read);
        ImGui::EndMenu();
    }
    if (ImGui::MenuItem("New uniform")) {
        named = {declareUniform(m_document.draft(), m_document.selection(), std::string{name}, typical), typical};
    }
    tooltip("A parameter of this system with the present value, which a game can set and a curve can drive.");
    if (named) {
        makeConstant(input, typical);
        input.parameter = named->name;
    }
    return pickNumericType(input) || named.has_value();
}

void FieldEditor::onInput(std::string_view name, AnyInput& input, const FieldInfo& info) {
    const auto widget = [&] {
        const auto menu = [&] { return inputMenu(name, input, info); };
        bool isChanged = false;
        if (input.isConstant()) {
            isChanged = numbersWidget(input.constant, info);
        } else if (input.distribution || input.formula.empty()) {
            isChanged = dropDown(input.distribution ? input.distribution.name() : "= " + input.parameter, menu);
        } else {
            isChanged = editFormula(input.formula);
        }
        ImGui::SameLine();
        if (squareButton("~", "Make it a constant, random, a formula or a parameter", !input.isConstant())) {
            ImGui::OpenPopup("kind");
        }
        if (ImGui::BeginPopup("kind")) {
            isChanged |= menu();
            ImGui::EndPopup();
        }
        return isChanged;
    };
    row(name, info, widget, 1);
    editMembers(name, input.distribution, info);
}

void FieldEditor::onPort(std::string_view name, AnyPort& port, const FieldInfo& info) {
    std::size_t components = 0;
    for (std::size_t count = 1; count <= componentCount<Color>; ++count) {
        components = port.type != nullptr && *port.type == Value{onesOf(count)}.type() ? count : components;
    }
    if (port.type != nullptr && components == 0) {
        onText(name, port.parameter, info);
        return;
    }
    const auto menu = [&] {
        const std::optional<Subject> subject = pickSubject(m_parameters, components, port.access);
        if (subject) {
            port.parameter = subject->name;
            m_newValue = port.type == nullptr ? std::optional{neutralValue(port, *subject)} : std::nullopt;
        }
        return subject.has_value();
    };
    row(name, info, [&] { return dropDown(port.parameter, menu); });
    showProblems(name);
}

void FieldEditor::onFollows(std::string_view name, Follows& event, const FieldInfo& info) {
    const auto menu = [&] {
        const std::string before = event.event;
        for (const std::string& each : eventsAbove(m_document.draft(), m_document.selection())) {
            event.event = selectableText(each, each == before) ? each : event.event;
        }
        return event.event != before;
    };
    row(name, info, [&] { return dropDown(event.event, menu); });
    showProblems(name);
    (*this)("inherit", event.inherit, {.help = "Parameters, such as Color, that newborns take from the particle."});
}

bool FieldEditor::pickImage(Texture& texture) {
    ImGui::SameLine();
    if (squareButton("..", "Choose an image")) {
        m_images.go(m_images.folder().empty() ? m_folder : m_images.folder());
        ImGui::OpenPopup("image");
    }
    std::optional<std::filesystem::path> file;
    ImGui::SetNextWindowSize({360, 0});
    if (ImGui::BeginPopup("image")) {
        file = m_images.show(300, [](const std::filesystem::path& each) { return isImageFile(each); });
        if (file) {
            texture.name = detail::toUtf8(file->filename());
            texture.folder = detail::folderOf(*file);
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    return file.has_value();
}

void FieldEditor::onTexture(std::string_view name, Texture& texture, const FieldInfo& info) {
    const auto widget = [&] {
        const bool isTyped = ImGui::InputTextWithHint("", texture.image ? "embedded" : "none", &texture.name);
        if (!pickImage(texture) && !isTyped) {
            return false;
        }
        texture = {.name = texture.name, .folder = texture.folder.empty() ? detail::toUtf8(m_folder) : texture.folder};
        try {
            texture.image = info.needsPixels ? m_library.loadImage(texture) : nullptr;
        } catch (const Error&) { // Shown below, for as long as it lasts.
            texture.image = nullptr;
        }
        return true;
    };
    row(name, info, widget, 1);
    if (info.needsPixels && !texture.image && !texture.name.empty()) {
        showWhyNotLoaded(texture, m_library);
    }
    showProblems(name);
}

} // namespace mote::editor
