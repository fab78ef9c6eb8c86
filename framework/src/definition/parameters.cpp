#include "definition/parameters.hpp"

#include "definition/field_survey.hpp"
#include "definition/standard.hpp"
#include "mote/detail/checks.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"
#include "mote/error.hpp"

namespace mote::detail {
namespace {

/// Gives a `Vec2` its z where a `Vec3` is wanted, and refuses any other difference of type.
Value convertTo(const Value& model, std::string_view name, const Value& value) {
    if (model.isNumeric() && value.isNumeric() && widensTo(value.numbers().count, model.numbers().count)) {
        Numbers widened = value.numbers();
        widened.count = model.numbers().count;
        return widened;
    }
    if (model.type() != value.type()) {
        throw Error{quote(name) + " is a " + typeName(model.type()) + ", not a " + typeName(value.type())};
    }
    return value;
}

/// `whole` with the components that `name` picks set to `part`.
Value withComponents(const Value& whole, std::string_view name, const Value& part) {
    std::string problem;
    const auto [offset, count] = pickComponents(name, whole, problem);
    if (!problem.empty()) {
        throw Error{problem};
    }
    Numbers picked;
    picked.count = count;
    const Numbers given = convertTo(picked, name, part).numbers();
    Numbers result = whole.numbers();
    std::copy_n(given.values.begin(), count, result.values.begin() + static_cast<std::ptrdiff_t>(offset));
    return result;
}

} // namespace

std::pair<std::size_t, std::size_t> pickComponents(std::string_view name, const Value& whole, std::string& problem) {
    const std::size_t count = whole.isNumeric() ? whole.numbers().count : 0;
    const std::size_t dot = name.find('.');
    const std::string_view suffix = name.substr(dot + 1);
    const std::size_t offset = std::string_view{count == 4 ? "rgba" : "xyz"}.substr(0, count).find(suffix);
    if (count < 2 || suffix.empty() || offset == std::string_view::npos) {
        problem = quote(name.substr(0, dot)) + " is a " + typeName(whole.type()) + ", which has no components " +
                  quote(suffix);
        return {};
    }
    return {offset, suffix.size()};
}

Value valueAfterSetting(std::span<const Parameter> declared, std::string_view name, const Value& value) {
    const std::string_view whole = withoutSuffix(name);
    const Parameter* own = findParameter(declared, whole);
    const Value* current = own != nullptr ? &own->value : standardValue(whole);
    if (current == nullptr) {
        failUndeclared(declared, whole);
    }
    return whole == name ? convertTo(*current, name, value) : withComponents(*current, name, value);
}

void checkValue(std::string_view name, const Value& value) {
    if (value.isNumeric()) {
        checkRange(name, value.numbers(), parameterInfo(name));
        return;
    }
    FieldSurvey survey;
    survey.check(name, value);
    if (!survey.problems.empty()) {
        throw Error{survey.problems.front().message};
    }
}

void failUndeclared(std::span<const Parameter> declared, std::string_view name) {
    std::vector<std::string_view> known = standardParameterNames();
    for (const Parameter& parameter : declared) {
        known.emplace_back(parameter.name);
    }
    throw Error{"no parameter " + quote(name) + " is declared here" + suggest(name, known)};
}

bool isGamesOwn(std::string_view name, Parameter::Kind kind) {
    return findStandard(name) == nullptr || (kind != Parameter::Kind::standard && givesWay(name));
}

Parameter checkParameter(Parameter parameter) {
    const std::string& name = parameter.name;
    if (name.empty() || name.find('.') != std::string::npos) {
        throw Error{"a parameter's name must not be empty or hold a dot, as " + quote(name) + " does"};
    }
    if (const StandardParameter* standard = findStandard(name);
        standard != nullptr &&
        (!isGamesOwn(name, parameter.kind) || standard->value.type() == parameter.value.type())) {
        using Role = StandardParameter::Role;
        if (standard->role == Role::kept || standard->role == Role::birthFrame) {
            throw Error{quote(name) + " is kept by the system, and cannot be set"};
        }
        parameter.value = convertTo(standard->value, name, parameter.value);
        if (parameter.kind == Parameter::Kind::varying && !parameter.value.isNumeric() && name != param::history.name) {
            throw Error{quote(name) + " cannot differ between particles"};
        }
    } else if (parameter.kind == Parameter::Kind::standard) {
        failUndeclared({}, name);
    }
    checkValue(name, parameter.value);
    return parameter;
}

} // namespace mote::detail
