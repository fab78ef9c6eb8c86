#include "model/renaming.hpp"

#include "model/roles.hpp"
#include "model/scope.hpp"
#include "mote/detail/formula_names.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/effectors/formula.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

using NameChange = FunctionRef<void(std::string&)>;

class ParameterNames final : public Fields {
public:
    explicit ParameterNames(NameChange change) : m_change(change) {}

    void visit(std::string& withComponents) const {
        const std::size_t length = std::min(withComponents.find('.'), withComponents.size());
        if (std::string name = withComponents.substr(0, length); !name.empty()) {
            m_change(name);
            withComponents.replace(0, length, name);
        }
    }
    void visitFormula(std::string& formula) const {
        detail::changeNamesInFormula(formula, [this](std::string& name) { visit(name); });
    }

private:
    void onPort(std::string_view /*name*/, AnyPort& port, const FieldInfo& /*info*/) override { visit(port.parameter); }
    void onInput(std::string_view name, AnyInput& input, const FieldInfo& info) override {
        visit(input.parameter);
        visitFormula(input.formula);
        Fields::onInput(name, input, info);
    }
    void onFollows(std::string_view /*name*/, Follows& event, const FieldInfo& /*info*/) override {
        std::ranges::for_each(event.inherit, [this](std::string& name) { visit(name); });
    }

    NameChange m_change;
};

class FollowedEvents final : public Fields {
public:
    explicit FollowedEvents(FunctionRef<void(Follows&)> visit) : m_visit(visit) {}

private:
    void onFollows(std::string_view /*name*/, Follows& event, const FieldInfo& /*info*/) override { m_visit(event); }

    FunctionRef<void(Follows&)> m_visit;
};

void forEachFollows(Definition& system, FunctionRef<void(Follows&)> visit) {
    FollowedEvents followed{visit};
    for (Definition::Entry& entry : system.effectors) {
        entry.effector.describe(followed);
    }
}

bool inheritsAtBirth(Definition& child, const std::string& name) {
    bool inherits = false;
    forEachFollows(child, [&](Follows& event) { inherits |= std::ranges::count(event.inherit, name) > 0; });
    return inherits;
}

} // namespace

void changeParameterNames(Effector& effector, NameChange change) {
    ParameterNames names{change};
    effector.describe(names);
    if (auto* formula = effector.as<Formula>()) {
        names.visitFormula(formula->formula);
    }
}

std::set<std::string> parametersUsedBy(Effector effector) {
    std::set<std::string> names;
    changeParameterNames(effector, [&](std::string& name) { names.insert(name); });
    return names;
}

std::string objectionToName(const Definition& root, const Place& place, const std::string& name) {
    bool isTaken = findNamed(parametersAt(root, place), name) != nullptr;
    forEachSystem(systemAt(root, place), [&](const Definition& each) { isTaken |= declares(each, name); });
    if (isTaken) {
        return "There is a parameter " + detail::quote(name) + " already.";
    }
    return name.empty() || name.find_first_of(".'") != std::string::npos
               ? "A name cannot be empty, or have a dot or a quotation mark."
               : "";
}

void renameParameter(Definition& system, const std::string& from, const std::string& to) {
    const auto rename = [&](std::string& name) { name = name == from ? to : name; };
    for (Parameter& parameter : system.parameters) {
        rename(parameter.name);
    }
    for (Definition::Entry& entry : system.effectors) {
        changeParameterNames(entry.effector, rename);
    }
    // A child's own declaration is another parameter, unless it takes its value from this one at birth.
    for (Definition& child : system.children) {
        if (!declares(child, from) || inheritsAtBirth(child, from)) {
            renameParameter(child, from, to);
        }
    }
}

void followRenamedEvent(Definition& system, const std::string& from, const std::string& to) {
    if (std::ranges::count(eventsOf(system), from) > 0) {
        return;
    }
    for (Definition& child : system.children) {
        forEachFollows(child, [&](Follows& event) { event.event = event.event == from ? to : event.event; });
    }
}

} // namespace mote::editor
