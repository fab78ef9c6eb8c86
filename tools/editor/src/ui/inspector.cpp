#include "ui/inspector.hpp"

#include "model/roles.hpp"
#include "mote/built_in_sprites.hpp"
#include "mote/detail/assets.hpp"
#include "mote/detail/origin.hpp"
#include "mote/detail/spelled_values.hpp"
#include "ui/field_editor.hpp"
#include "ui/parameter_menus.hpp"
#include "ui/widgets.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

namespace mote::editor {
namespace {

const Parameter& named(const std::vector<Parameter>& parameters, std::string_view name) {
    return *std::ranges::find(parameters, name, &Parameter::name);
}

/// Shown before they are declared, since nearly every effect of this look wants them.
std::vector<std::string_view> usualAmong(const std::vector<Parameter>& parameters) {
    std::vector<std::string_view> names{param::lifetime.name, param::size.name,    param::color.name,
                                        param::softness.name, param::blend.name,   param::texture.name,
                                        param::style.name,    param::material.name};
    const Style style = *named(parameters, param::style.name).value.as<Style>();
    const Texture texture = *named(parameters, param::texture.name).value.as<Texture>();
    const BuiltInSprite* sprite = builtInSpriteOf(texture);
    const bool isRing = sprite != nullptr && sprite->kind == BuiltInSprite::Kind::ring;
    for (const auto& [name, isWanted] : {std::pair{param::streak.name, style == Style::facingVelocity},
                                         {param::band.name, isBand(style)},
                                         {param::target.name, style == Style::beam},
                                         {param::sheet.name, !texture.name.empty() && sprite == nullptr},
                                         {param::thickness.name, isRing},
                                         {param::frame.name, sprite != nullptr && !isRing && sprite->frames > 1}}) {
        if (isWanted) {
            names.push_back(name);
        }
    }
    if (const auto* material = named(parameters, param::material.name).value.as<Material>()) {
        std::ranges::copy(detail::amountsOf(*material), std::back_inserter(names));
    }
    return names;
}

/// The names of `detail::BlendName`, and one for any other factors.
enum class BlendChoice : std::uint8_t {};
constexpr auto enumNames(BlendChoice /*tag*/) {
    std::array<std::string_view, detail::namedBlends.size() + 1> names{};
    std::ranges::copy(enumNames(detail::BlendName{}), names.begin());
    names.back() = "custom";
    return names;
}

void describeBlend(Fields& f, std::string_view name, Blend& blend, const FieldInfo& info) {
    const auto before =
        static_cast<BlendChoice>(std::ranges::find(detail::namedBlends, blend) - detail::namedBlends.begin());
    BlendChoice choice = before;
    f(name, choice, info);
    if (const auto index = static_cast<std::size_t>(choice); index < detail::namedBlends.size()) {
        blend = detail::namedBlends.at(index);
    } else {
        blend = choice == before ? blend : Blend{Blend::Factor::srcAlpha, Blend::Factor::one, false};
        f("factors", blend, {.help = "result = particle * source + picture * destination"});
    }
}

void describeValue(Fields& f, Parameter& parameter) {
    FieldInfo info = parameterInfo(parameter.name);
    if (info.help.empty()) {
        info.help = parameter.kind == Parameter::Kind::varying ? "A varying: each particle's own starts from this."
                                                               : "A uniform, for this system and its descendants.";
    }
    if (parameter.value.isNumeric()) {
        Numbers numbers = parameter.value.numbers();
        f(parameter.name, numbers, info);
        parameter.value = numbers;
    }
    detail::forEachSavedType([&]<class T>(const char* /*tag*/, T value) {
        if (const T* present = parameter.value.as<T>()) {
            value = *present;
            if constexpr (std::same_as<T, Blend>) {
                describeBlend(f, parameter.name, value, info);
            } else {
                f(parameter.name, value, info);
            }
            parameter.value = Value::of(std::move(value));
        }
    });
}

bool isSetAtBirth(const Definition& system, std::string_view parameter) {
    return std::ranges::any_of(system.effectors, [&](const Definition::Entry& entry) {
        return entry.enabled && sets(entry.effector, parameter);
    });
}

/// Changing one that the system has not declared declares it.
bool editParameter(FieldEditor& fields, Definition& system, Parameter parameter) {
    const auto declared = std::ranges::find(system.parameters, parameter.name, &Parameter::name);
    const auto field = [&] {
        const std::string pointer = detail::pointerTo(parameter);
        fields.edit([&](Fields& f) { describeValue(f, parameter); }, pointer.substr(0, pointer.rfind('/')));
    };
    bool isRemoved = false;
    if (declared == system.parameters.end()) {
        parameter.kind = Parameter::Kind::standard;
        fields.withButton("+", "Inherited or the default. Declare it here", field, [] {});
    } else {
        fields.withButton("x", "Remove the declaration", field, [&] { isRemoved = true; });
    }
    if (!fields.takeChange()) {
        return false;
    }
    if (isRemoved) {
        system.parameters.erase(declared);
    } else {
        (declared == system.parameters.end() ? system.parameters.emplace_back() : *declared) = std::move(parameter);
    }
    return true;
}

bool editParameters(FieldEditor& fields, Definition& system) {
    const std::vector<Parameter> own = system.parameters;
    const std::vector<std::string_view> usual = usualAmong(fields.parameters());
    bool isChanged = false;
    for (const std::string_view name : usual) {
        if (std::ranges::count(own, name, &Parameter::name) > 0 || !isSetAtBirth(system, name)) {
            isChanged |= editParameter(fields, system, named(fields.parameters(), name));
        }
    }
    for (const Parameter& parameter : own) {
        if (std::ranges::count(usual, parameter.name) == 0) {
            isChanged |= editParameter(fields, system, parameter);
        }
    }
    return isChanged;
}

std::optional<Parameter> pickStandard(const std::vector<Parameter>& parameters, const Definition& system) {
    std::optional<Parameter> picked;
    for (const Parameter& parameter : parameters) {
        if (parameter.kind == Parameter::Kind::standard && parameter.name != param::history.name &&
            std::ranges::count(system.parameters, parameter.name, &Parameter::name) == 0 && isSettable(parameter)) {
            picked = selectableText(parameter.name) ? parameter : picked;
            tooltip(parameterInfo(parameter.name).help);
        }
    }
    return picked;
}

} // namespace

bool Inspector::addParameterMenu(const FieldEditor& fields, Definition& system) {
    std::optional<Parameter> added;
    if (ImGui::BeginMenu("Standard")) {
        added = pickStandard(fields.parameters(), system);
        ImGui::EndMenu();
    }
    ImGui::Separator();
    ImGui::InputTextWithHint("##name", "a name of your own", &m_newName);
    const bool isNew = !m_newName.empty() && detail::standardValue(m_newName) == nullptr &&
                       std::ranges::count(system.parameters, m_newName, &Parameter::name) == 0;
    for (const auto& [title, kind] : {std::pair{"Uniform: one value", Parameter::Kind::uniform},
                                      std::pair{"Varying: one for each particle", Parameter::Kind::varying}}) {
        if (ImGui::BeginMenu(title, isNew)) {
            for (std::size_t index = 0; index < numericTypeTitles.size(); ++index) {
                if (ImGui::MenuItem(numericTypeTitles.at(index))) {
                    added = {std::exchange(m_newName, {}), onesOf(index + 1), kind};
                }
            }
            ImGui::EndMenu();
        }
    }
    if (added) {
        system.parameters.push_back(*added);
    }
    return added.has_value();
}

bool Inspector::editSystem(FieldEditor& fields, Definition& system) {
    showHeading("System");
    fields("name", system.name, {.help = "Differs from its siblings'. Games find children by it."});
    bool isChanged = fields.takeChange();
    if (const detail::Origin* origin = system.base ? detail::originOf(*system.base) : nullptr) {
        showHint("From " + origin->path + ". It is saved as changes to that file, unless you add or remove parts.");
    }

    showHeading("Parameters");
    isChanged |= editParameters(fields, system);
    if (ImGui::Button("Add parameter")) {
        ImGui::OpenPopup("add");
    }
    if (ImGui::BeginPopup("add")) {
        isChanged |= addParameterMenu(fields, system);
        ImGui::EndPopup();
    }

    showHeading("Settings");
    fields.edit([&](Fields& f) { system.settings.describe(f); });
    return isChanged;
}

void Inspector::show(FileActions& files, const Library& library) {
    Document& document = files.document();
    const Place& selection = document.selection();
    Definition& system = systemAt(document.draft(), selection);
    const IdScope opening{files.openings()};
    const IdScope id{selection.pointer()};
    FieldEditor fields{document, library, m_images, files.folder()};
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
    if (document.lacksCapacity() == Place{selection.system} && ImGui::Button("Give it a capacity of 10000")) {
        system.settings.capacity = 10'000;
        isChanged = true;
    }
    if (fields.takeChange() || isChanged) {
        document.touch();
    }
}

} // namespace mote::editor
