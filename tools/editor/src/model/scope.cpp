#include "model/scope.hpp"

#include "model/roles.hpp"
#include "mote/detail/checks.hpp"
#include "mote/detail/formula_names.hpp"
#include "mote/effectors/start.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

class OpenFields final : public Fields {
public:
    OpenFields(const Numbers& value, bool keepsFitting) : m_value(value), m_keepsFitting(keepsFitting) {}

private:
    void onNumbers(std::string_view /*name*/, Numbers& value, bool resizable, const FieldInfo& info) override {
        if (!resizable || (m_keepsFitting && value.count == m_value.count)) {
            return;
        }
        value = m_value;
        if (m_isInDistribution && info.min >= 0) { // A spread about the value.
            std::ranges::transform(value.values, value.values.begin(), [](float x) { return std::abs(x) / 10; });
        }
    }

    void onPart(std::string_view name, Part& part, const FieldInfo& info) override {
        const bool was = std::exchange(m_isInDistribution, part.kind() == Part::Kind::distribution);
        Fields::onPart(name, part, info);
        m_isInDistribution = was;
    }

    void onInput(std::string_view name, AnyInput& input, const FieldInfo& info) override {
        if (input.components == 0) {
            Fields::onInput(name, input, info);
        }
    }

    Numbers m_value;
    bool m_keepsFitting;
    bool m_isInDistribution = false;
};

class SurfaceNames final : public Fields {
public:
    std::set<std::string> names;

private:
    void onSurface(std::string_view /*name*/, SurfaceTag& surface, const FieldInfo& /*info*/) override {
        names.emplace(surface.name());
    }
};

bool hasName(const std::vector<Parameter>& parameters, std::string_view name) {
    return findNamed(parameters, name) != nullptr;
}

} // namespace

const Parameter* findNamed(const std::vector<Parameter>& parameters, std::string_view name) {
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    return found != parameters.end() ? &*found : nullptr;
}

bool declares(const Definition& system, std::string_view name) {
    return hasName(system.parameters, name);
}

std::vector<Parameter> inheritedAt(const Definition& root, const Place& place) {
    std::vector<Parameter> parameters;
    bool takesStandard = true;
    for (Place above{place.system}; !above.isRoot();) {
        takesStandard &= systemAt(root, above).settings.inherit.value_or(true);
        above = above.owner();
        for (const Parameter& parameter : systemAt(root, above).parameters) {
            const bool passes = parameter.kind == Parameter::Kind::uniform ||
                                (parameter.kind == Parameter::Kind::standard && takesStandard);
            if (passes && !hasName(parameters, parameter.name)) {
                parameters.push_back(parameter);
            }
        }
    }
    return parameters;
}

std::vector<Parameter> parametersAt(const Definition& root, const Place& place) {
    std::vector<Parameter> parameters = systemAt(root, place).parameters;
    std::ranges::copy_if(inheritedAt(root, place), std::back_inserter(parameters),
                         [&](const Parameter& each) { return !declares(systemAt(root, place), each.name); });
    for (const std::string_view name : standardParameterNames()) {
        if (!hasName(parameters, name)) {
            parameters.push_back({std::string{name}, *detail::standardValue(name), Parameter::Kind::standard});
        }
    }
    return parameters;
}

std::vector<Parameter> inheritableAt(const Definition& root, const Place& place, std::span<const std::string> taken) {
    std::vector<Parameter> parameters;
    for (const std::string_view name :
         {param::color.name, param::size.name, param::scale.name, param::angle.name, param::spin.name,
          param::lifetime.name, param::mass.name, param::frame.name, param::additive.name, param::softness.name}) {
        parameters.push_back({std::string{name}, {}, Parameter::Kind::standard});
    }
    if (!place.system.empty()) {
        std::ranges::copy_if(systemAt(root, Place{place.system}.owner()).parameters, std::back_inserter(parameters),
                             [&](const Parameter& each) {
                                 return each.kind == Parameter::Kind::varying && each.value.isNumeric() &&
                                        !hasName(parameters, each.name);
                             });
    }
    for (const std::string& name : taken) {
        if (!hasName(parameters, name)) {
            parameters.push_back({name, {}, Parameter::Kind::standard});
        }
    }
    return parameters;
}

std::vector<std::string> eventsOf(const Definition& system) {
    std::vector<std::string> events{event::born, event::died};
    for (const Definition::Entry& entry : system.effectors) {
        std::ranges::copy_if(eventsOf(entry.effector), std::back_inserter(events),
                             [&](const std::string& event) { return std::ranges::count(events, event) == 0; });
    }
    return events;
}

std::set<std::string> surfacesOf(const Definition& root) {
    SurfaceNames surfaces;
    forEachSystem(root, [&](const Definition& system) {
        for (Definition::Entry entry : system.effectors) {
            entry.effector.describe(surfaces);
        }
    });
    surfaces.names.erase("");
    return surfaces.names;
}

float longestLifeAt(const Definition& root, const Place& place) {
    float life = findNamed(parametersAt(root, place), param::lifetime.name)->value.numbers()[0];
    for (const auto& [effector, enabled, provenance] : systemAt(root, place).effectors) {
        const auto* start = effector.as<StartValue>();
        if (enabled && start != nullptr && start->parameter.parameter == param::lifetime.name &&
            start->mode == Combine::set) {
            life = start->value.extent().value_or(Extent{life, life}).max[0];
        }
    }
    return life;
}

bool isSettable(const Parameter& parameter) {
    const Value* standard = detail::standardValue(parameter.name);
    try {
        static_cast<void>(detail::checkParameter({parameter.name, standard != nullptr ? *standard : Value{}}));
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::string spelledInFormula(const Subject& subject) {
    const std::size_t dot = std::min(subject.name.find('.'), subject.name.size());
    return detail::spellInFormula(subject.name.substr(0, dot)) + subject.name.substr(dot);
}

std::vector<Subject> subjectsOf(const Parameter& parameter) {
    if (!parameter.value.isNumeric()) {
        return {};
    }
    const Numbers& whole = parameter.value.numbers();
    std::vector<Subject> subjects{{parameter.name, whole}};
    const bool isColor = whole.count == 4;
    if (whole.count > 2) {
        const auto most = whole.as<Vec3>();
        subjects.push_back(isColor ? Subject{parameter.name + ".rgb", most}
                                   : Subject{parameter.name + ".xy", most.xy()});
    }
    for (std::size_t c = 0; whole.count > 1 && c < whole.count; ++c) {
        subjects.push_back({parameter.name + '.' + (isColor ? "rgba" : "xyz")[c], whole[c]});
    }
    return subjects;
}

std::string declareUniform(Definition& root, const Place& place, std::string wanted, const Numbers& value) {
    if (!wanted.empty() && wanted.front() >= 'a' && wanted.front() <= 'z') {
        wanted.front() = static_cast<char>(wanted.front() - 'a' + 'A');
    }
    const std::vector<Parameter> taken = parametersAt(root, place);
    std::string name = wanted;
    for (int number = 2; hasName(taken, name); ++number) {
        name = wanted + std::to_string(number);
    }
    systemAt(root, place).parameters.push_back({name, value, Parameter::Kind::uniform});
    return name;
}

Numbers onesOf(std::size_t components) {
    Numbers ones;
    ones.count = components;
    std::fill_n(ones.values.begin(), components, 1.f);
    return ones;
}

void fillOpenFields(Fields::Visit fields, const Numbers& value, bool keepsFitting) {
    OpenFields filler{value, keepsFitting};
    fields(filler);
}

Numbers neutralValue(const AnyPort& port, const Subject& subject) {
    return port.access == Access::modify ? onesOf(subject.value.count) : subject.value;
}

} // namespace mote::editor
