#include "ui/parameter_menus.hpp"

#include "ui/widgets.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

constexpr std::array likelySubjects{param::lifetime.name,     param::size.name,          param::color.name,
                                    param::alpha.name,        param::angle.name,         param::scale.name,
                                    param::emissionRate.name, param::normalizedAge.name, param::age.name,
                                    param::speed.name,        param::time.name};

bool allows(const Parameter& parameter, Access access) {
    return access == Access::read || access == Access::before ||
           (isSettable(parameter) && (access != Access::modify || parameter.name != param::lifetime.name));
}

struct SubjectGroups {
    std::vector<Subject> likely;
    std::vector<Subject> others;
    std::vector<Subject> parts;

    void add(const Subject& subject, const Parameter& parameter) {
        const bool isWhole = subject.name == parameter.name;
        if (std::ranges::count(likelySubjects, subject.name) > 0 ||
            (isWhole && parameter.kind != Parameter::Kind::standard)) {
            likely.push_back(subject);
        } else {
            (isWhole ? others : parts).push_back(subject);
        }
    }
};

SubjectGroups groupsOf(const std::vector<Parameter>& parameters, std::size_t components, Access access) {
    SubjectGroups groups;
    for (const Parameter& parameter : parameters) {
        for (const Subject& subject : allows(parameter, access) ? subjectsOf(parameter) : std::vector<Subject>{}) {
            if (components == 0 || subject.value.count == components || (components == 3 && subject.value.count == 2)) {
                groups.add(subject, parameter);
            }
        }
    }
    return groups;
}

} // namespace

std::optional<Subject> pickSubject(const std::vector<Parameter>& parameters, std::size_t components, Access access) {
    const auto [likely, others, parts] = groupsOf(parameters, components, access);
    std::optional<Subject> picked;
    const auto offer = [&](const std::vector<Subject>& subjects) {
        for (const Subject& subject : subjects) {
            picked = selectableText(subject.name) ? subject : picked;
            tooltip(parameterInfo(subject.name).help);
        }
    };
    offer(likely);
    for (const auto& [title, subjects] : {std::pair{"Others", &others}, std::pair{"Components", &parts}}) {
        if (!subjects->empty() && ImGui::BeginMenu(title)) {
            offer(*subjects);
            ImGui::EndMenu();
        }
    }
    return picked;
}

} // namespace mote::editor
