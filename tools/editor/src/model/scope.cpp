#include "model/scope.hpp"

#include "model/roles.hpp"
#include "mote/detail/checks.hpp"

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

bool hasName(const std::vector<Parameter>& parameters, std::string_view name) {
    return std::ranges::count(parameters, name, &Parameter::name) > 0;
}

} // namespace

std::vector<Parameter> parametersAt(const Definition& root, const Place& place) {
    std::vector<Parameter> parameters = systemAt(root, place).parameters;
    for (Place above{place.system}; !above.isRoot();) {
        above = above.owner();
        for (const Parameter& parameter : systemAt(root, above).parameters) {
            if (parameter.kind != Parameter::Kind::varying && !hasName(parameters, parameter.name)) {
                parameters.push_back(parameter);
            }
        }
    }
    for (const std::string_view name : standardParameterNames()) {
        if (!hasName(parameters, name)) {
            parameters.push_back({std::string{name}, *detail::standardValue(name), Parameter::Kind::standard});
        }
    }
    return parameters;
}

std::vector<std::string> eventsAbove(const Definition& root, const Place& place) {
    if (place.system.empty()) {
        return {};
    }
    std::vector<std::string> events{event::born, event::died};
    for (const Definition::Entry& entry : systemAt(root, Place{place.system}.owner()).effectors) {
        std::ranges::copy_if(eventsOf(entry.effector), std::back_inserter(events),
                             [&](const std::string& event) { return std::ranges::count(events, event) == 0; });
    }
    return events;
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
