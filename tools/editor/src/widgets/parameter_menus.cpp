#include "widgets/parameter_menus.hpp"

#include "model/offers.hpp"
#include "widgets/widgets.hpp"

namespace mote::editor {
namespace {

struct SubjectGroups {
    std::vector<Subject> likely;
    std::vector<Subject> others;
    std::vector<Subject> parts;

    void add(const Subject& subject, const Parameter& parameter) {
        const bool isWhole = subject.name == parameter.name;
        if (isLikely(subject, parameter)) {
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
    const SubjectGroups groups = groupsOf(parameters, components, access);
    std::optional<Subject> picked;
    const auto offer = [&](const std::vector<Subject>& subjects) {
        for (const Subject& subject : subjects) {
            picked = listItem(subject.name) ? subject : picked;
            tooltip(parameterInfo(subject.name).help);
        }
    };
    offer(groups.likely);
    for (const auto& group : {std::pair{"Others", &groups.others}, std::pair{"Components", &groups.parts}}) {
        if (!group.second->empty()) {
            submenu(group.first, [&] { offer(*group.second); });
        }
    }
    return picked;
}

} // namespace mote::editor
