#include "inspector/parameter_rows.hpp"

#include "inspector/sheet_view.hpp"
#include "model/additions.hpp"
#include "model/offers.hpp"
#include "model/renaming.hpp"
#include "model/roles.hpp"
#include "mote/built_in_sprites.hpp"
#include "mote/detail/assets.hpp"
#include "mote/detail/spelled_values.hpp"
#include "mote/effectors/animate.hpp"
#include "mote/effectors/start.hpp"
#include "widgets/parameter_menus.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

/// Shown before they are declared, since nearly every effect of this look wants them.
std::vector<std::string_view> usualAmong(const std::vector<Parameter>& parameters) {
    std::vector<std::string_view> names{param::lifetime.name, param::size.name,    param::color.name,
                                        param::additive.name, param::texture.name, param::style.name};
    const Style style = *findNamed(parameters, param::style.name)->value.as<Style>();
    const Texture texture = *findNamed(parameters, param::texture.name)->value.as<Texture>();
    const BuiltInSprite* sprite = builtInSpriteOf(texture);
    const bool isRing = sprite != nullptr && sprite->kind == BuiltInSprite::Kind::ring;
    for (const auto& [name, isWanted] : {std::pair{param::softness.name, texture.empty()},
                                         {param::streak.name, style == Style::facingVelocity},
                                         {param::band.name, isBand(style)},
                                         {param::target.name, style == Style::beam},
                                         {param::sheet.name, !texture.empty() && sprite == nullptr},
                                         {param::thickness.name, isRing},
                                         {param::frame.name, sprite != nullptr && !isRing && sprite->frames > 1},
                                         {param::blend.name, true},
                                         {param::material.name, true}}) {
        if (isWanted) {
            names.push_back(name);
        }
    }
    if (const auto* material = findNamed(parameters, param::material.name)->value.as<Material>()) {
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

/// For a group that starts folded.
std::optional<std::string> summaryOf(const Value& value) {
    if (const auto* band = value.as<Band>()) {
        constexpr auto caps = enumNames(decltype(band->head){});
        return std::string{caps.at(static_cast<std::size_t>(band->head))} + ", " +
               std::string{caps.at(static_cast<std::size_t>(band->tail))} + (band->jitter > 0 ? ", jagged" : "");
    }
    const auto* material = value.as<Material>();
    if (material == nullptr) {
        return std::nullopt;
    }
    std::string summary;
    for (const auto& [name, isOn] : {std::pair{"glow", material->glow.has_value()},
                                     {"ramp", !material->ramp.empty()},
                                     {"erosion", material->erosion.has_value()},
                                     {"mask", material->mask.has_value()},
                                     {"threshold", material->threshold.has_value()},
                                     {"distortion", material->distortion.has_value()},
                                     {"pixels", material->pixelSize > 0 || material->nearest},
                                     {"shader", !material->shader.empty()}}) {
        summary += isOn ? (summary.empty() ? "" : ", ") + std::string{name} : "";
    }
    return !summary.empty() ? summary : material->isPlain() ? "plain" : "moving";
}

/// The effector that gives newborns their own value of it, in place of the system's.
std::optional<std::size_t> setterOf(const Definition& system, std::string_view parameter) {
    const auto found = std::ranges::find_if(system.effectors, [&](const Definition::Entry& entry) {
        const auto* start = entry.effector.as<StartValue>();
        return entry.enabled && sets(entry.effector, parameter) && (start == nullptr || start->mode == Combine::set);
    });
    return found != system.effectors.end() ? std::optional{static_cast<std::size_t>(found - system.effectors.begin())}
                                           : std::nullopt;
}

std::optional<Parameter> pickStandard(const std::vector<Parameter>& parameters, const Definition& system) {
    std::optional<Parameter> picked;
    for (const Parameter& parameter : parameters) {
        if (parameter.kind == Parameter::Kind::standard && parameter.name != param::history.name &&
            !declares(system, parameter.name) && isSettable(parameter)) {
            picked = listItem(parameter.name) ? parameter : picked;
            tooltip(parameterInfo(parameter.name).help);
        }
    }
    return picked;
}

} // namespace

void ParameterRows::showRenaming(const Parameter& parameter) {
    if (ImGui::IsWindowAppearing()) {
        m_name = parameter.name;
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(scaled(200));
    const bool isEntered =
        textBox(m_name, "", ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const Document& document = m_bench.document();
    const bool isNew = m_name != parameter.name;
    const std::string objection = isNew ? objectionToName(document.draft(), document.selection(), m_name) : "";
    showText(objection.empty() ? "Enter renames it, and all its uses." : objection,
             objection.empty() ? theme::quiet : theme::error);
    if (isEntered && isNew && objection.empty()) {
        m_bench.restructure([from = parameter.name, to = m_name](Definition& root, const Place& place) {
            renameParameter(systemAt(root, place), from, to);
            return place;
        });
        ImGui::CloseCurrentPopup();
    }
    ImGui::Separator();
}

void ParameterRows::showMenu(const Definition& system, const Parameter& parameter) {
    const bool isDeclared = declares(system, parameter.name);
    const bool isStandard = detail::standardValue(parameter.name) != nullptr;
    if (isDeclared && parameter.kind != Parameter::Kind::standard) {
        showRenaming(parameter);
    }
    const auto offer = [&](const char* label, const Effector& type, Access access) {
        if (parameter.value.isNumeric() && allows(parameter, access) && menuItem(label)) {
            m_bench.restructure(
                [effector = aimedAt(type, {parameter.name, parameter.value.numbers()})](
                    Definition& root, const Place& place) { return addWorkingEffector(root, place, effector); });
        }
    };
    offer("Random at birth", StartValue{}, Access::start);
    offer("Change over life", Animate{}, Access::modify);
    const bool isInherited =
        findNamed(inheritedAt(m_bench.document().draft(), m_bench.document().selection()), parameter.name) != nullptr;
    if (isStandard && isInherited && menuItem("Back to the default")) {
        m_bench.restructure([name = parameter.name](Definition& root, const Place& place) {
            systemAt(root, place).set(name, *detail::standardValue(name));
            return place;
        });
    }
    if (menuItem(isInherited  ? "As its parent has it"
                 : isStandard ? "Back to the default"
                              : "Remove",
                 nullptr, false, isDeclared)) {
        m_bench.restructure([name = parameter.name](Definition& root, const Place& place) {
            std::erase_if(systemAt(root, place).parameters, [&](const Parameter& each) { return each.name == name; });
            return place;
        });
    }
}

/// Changing one that the system has not declared declares it.
bool ParameterRows::editParameter(FieldEditor& fields, Definition& system, Parameter parameter) {
    const IdScope id{parameter.name};
    const bool isDeclared = declares(system, parameter.name);
    parameter.kind = isDeclared ? parameter.kind : Parameter::Kind::standard;
    if (const std::optional<std::size_t> setter = setterOf(system, parameter.name);
        setter && parameter.kind == Parameter::Kind::standard) {
        fields.row(parameter.name, parameterInfo(parameter.name), [&] {
            if (button("Set at birth", "Go to the effector that sets it", false, widthBeforeButtons(1))) {
                m_bench.select({m_bench.document().selection().system, setter});
            }
            return false;
        });
        return false;
    }
    const std::string pointer = detail::pointerTo(parameter);
    const bool opensMenu = fields.editAs(
        {Icon::more, "Make it random, animate it, or reset it", !isDeclared, summaryOf(parameter.value)},
        [&] { fields.edit([&](Fields& f) { describeValue(f, parameter); }, pointer.substr(0, pointer.rfind('/'))); });
    popup("menu", opensMenu, [&] { showMenu(system, parameter); });
    if (const auto* sheet = parameter.value.as<Sheet>()) {
        showSheet(*sheet,
                  m_bench.pictures.of(*findNamed(fields.parameters(), param::texture.name)->value.as<Texture>()));
    }
    if (!fields.takeChange()) {
        return false;
    }
    if (parameter.name == param::style.name) {
        m_bench.later([&document = m_bench.document()] {
            completeStyle(document.draft(), document.selection());
            document.touch();
        });
    }
    system.declare(std::move(parameter));
    return true;
}

bool ParameterRows::showAddMenu(const FieldEditor& fields, Definition& system) {
    std::optional<Parameter> added;
    if (ImGui::IsWindowAppearing()) {
        m_name.clear();
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(scaled(220));
    textBox(m_name, "A name of your own");
    const bool isNew = objectionToName(m_bench.document().draft(), m_bench.document().selection(), m_name).empty();
    for (const auto& kind : {std::pair{"Uniform: one value", Parameter::Kind::uniform},
                             std::pair{"Varying: one for each particle", Parameter::Kind::varying}}) {
        const auto types = [&] {
            for (std::size_t index = 0; index < numericTypeTitles.size(); ++index) {
                added =
                    menuItem(numericTypeTitles.at(index)) ? Parameter{m_name, onesOf(index + 1), kind.second} : added;
            }
        };
        submenu(kind.first, types, isNew);
    }
    ImGui::Separator();
    submenu("Standard", [&] { added = pickStandard(fields.parameters(), system); });
    if (added) {
        system.declare(*added);
    }
    return added.has_value();
}

bool ParameterRows::show(FieldEditor& fields, Definition& system) {
    const std::vector<Parameter> own = system.parameters;
    const std::vector<std::string_view> usual = usualAmong(fields.parameters());
    bool isChanged = false;
    for (const std::string_view name : usual) {
        isChanged |= editParameter(fields, system, *findNamed(fields.parameters(), name));
    }
    for (const Parameter& parameter : own) {
        if (std::ranges::count(usual, parameter.name) == 0) {
            isChanged |= editParameter(fields, system, parameter);
        }
    }
    popup("add", button("Add a parameter"), [&] { isChanged |= showAddMenu(fields, system); });
    return isChanged;
}

} // namespace mote::editor
