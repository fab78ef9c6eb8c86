#include "mote/definition.hpp"

#include "definition/parameters.hpp"

namespace mote {

void Definition::declare(Parameter parameter) {
    Parameter* existing = detail::findParameter(parameters, parameter.name);
    (existing != nullptr ? *existing : parameters.emplace_back()) = std::move(parameter);
}

void Definition::set(std::string_view parameter, const Value& value) {
    const std::string whole{detail::withoutSuffix(parameter)};
    const Parameter* existing = detail::findParameter(parameters, whole);
    declare({whole, detail::valueAfterSetting(parameters, parameter, value),
             existing != nullptr ? existing->kind : Parameter::Kind::standard});
}

Definition* Definition::findChild(std::string_view childName) noexcept {
    const auto found = std::ranges::find(children, childName, &Definition::name);
    return found != children.end() ? &*found : nullptr;
}

const Definition* Definition::findChild(std::string_view childName) const noexcept {
    const auto found = std::ranges::find(children, childName, &Definition::name);
    return found != children.end() ? &*found : nullptr;
}

} // namespace mote
