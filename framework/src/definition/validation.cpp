#include "definition/validation.hpp"

#include "definition/field_survey.hpp"
#include "mote/detail/checks.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>
#include <set>

namespace mote::detail {
namespace {

class Validator {
public:
    void checkSystem(Definition& system, const std::string& path, const std::string& pointer, std::size_t level) {
        const auto attempt = [&](const std::string& member, FunctionRef<void()> check) {
            try {
                check();
            } catch (const Error& error) {
                for (const Diagnostic& problem : error.diagnostics()) {
                    problems.push_back({problem.message, path, pointer + member + problem.pointer});
                }
            }
        };
        const std::size_t problemsBefore = problems.size();
        attempt("", [&] { checkTreeSize(m_systems += system.children.size(), level); });
        attempt("", [&] { checkSystemSize(system.parameters.size(), system.effectors.size()); });
        if (problems.size() > problemsBefore) {
            throw Error{problems};
        }

        attempt("/name", [&] { checkName(system.name); });
        attempt("", [&] { checkSettings(system.settings); });
        std::set<std::string> names;
        for (Parameter& parameter : system.parameters) {
            attempt(pointerTo(parameter), [&] {
                require(names.insert(parameter.name).second, quote(parameter.name) + " is declared twice");
                parameter = checkParameter(parameter);
            });
        }
        for (std::size_t index = 0; index < system.effectors.size(); ++index) {
            attempt("/effectors/" + std::to_string(index),
                    [&] { require(static_cast<bool>(system.effectors[index].effector), "the effector is empty"); });
        }
        names.clear();
        for (std::size_t index = 0; index < system.children.size(); ++index) {
            Definition& child = system.children[index];
            const std::string member = "/children/" + std::to_string(index);
            attempt(member + "/name", [&] {
                require(names.insert(child.name).second, "already has a child named " + quote(child.name));
            });
            checkSystem(child, path + '/' + child.name, pointer + member, level + 1);
        }
    }

    Diagnostics problems;

private:
    static void require(bool holds, const std::string& message) {
        if (!holds) {
            throw Error{message};
        }
    }

    std::size_t m_systems = 1;
};

} // namespace

void validate(Definition& root) {
    Validator validator;
    validator.checkSystem(root, root.name, "", 1);
    if (!validator.problems.empty()) {
        throw Error{std::move(validator.problems)};
    }
}

void checkTreeSize(std::size_t systems, std::size_t levels) {
    if (levels > limits::depth) {
        throw Error{"children nest more than " + std::to_string(limits::depth) + " deep"};
    }
    if (systems > limits::systems) {
        throw Error{"the effect has more than " + std::to_string(limits::systems) + " systems"};
    }
}

void checkSystemSize(std::size_t parameters, std::size_t effectors) {
    if (parameters > limits::parameters) {
        throw Error{"declares more than " + std::to_string(limits::parameters) + " parameters"};
    }
    if (effectors > limits::effectors) {
        throw Error{"has more than " + std::to_string(limits::effectors) + " effectors"};
    }
}

void checkName(std::string_view name) {
    if (name.empty() || name.find('/') != std::string::npos) {
        throw Error{"a system's name must not be empty or hold a slash, as " + quote(name) + " does"};
    }
}

void checkSettings(Settings settings) {
    FieldSurvey survey;
    settings.describe(survey);
    Diagnostics problems;
    for (auto& [field, message] : survey.problems) {
        problems.push_back({std::move(message), {}, '/' + field});
    }
    if (!problems.empty()) {
        throw Error{std::move(problems)};
    }
}

std::string pointerTo(std::string parent, std::string_view key) {
    parent += '/';
    for (const char letter : key) { // The escapes of RFC 6901.
        letter == '~' ? parent += "~0" : letter == '/' ? parent += "~1" : parent += letter;
    }
    return parent;
}

std::string pointerTo(const Parameter& parameter) {
    const auto section =
        std::ranges::find_if(parameterSections, [&](const auto& each) { return each.second == parameter.kind; });
    return pointerTo('/' + std::string{section->first}, parameter.name);
}

} // namespace mote::detail
