// The members of ParticleSystem that change or read its definition: settings, parameters and effectors.

#include "inspector.hpp"
#include "install.hpp"
#include "lifecycle.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"
#include "stepper.hpp"

#include <algorithm>

namespace mote {
namespace {

using detail::Node;
using detail::quote;

void checkValue(const Node& node, std::string_view name, const Value& value) {
    if (value.isNumeric()) {
        node.checkRange(name, value.numbers(), parameterInfo(name));
        return;
    }
    detail::Inspector inspector;
    inspector.check(name, value);
    if (!inspector.problems.empty()) {
        node.fail(inspector.problems.front().message);
    }
}

/// Gives a `Vec2` its z where a `Vec3` is wanted, and refuses any other difference of type.
Value fitTo(const Node& node, std::string_view name, const Value& model, const Value& value) {
    if (model.isNumeric() && value.isNumeric() && detail::widensTo(value.numbers().count, model.numbers().count)) {
        Numbers widened = value.numbers();
        widened.count = model.numbers().count;
        return widened;
    }
    if (model.type() != value.type()) {
        node.fail(quote(name) + " is a " + detail::typeName(model.type()) + ", not a " +
                  detail::typeName(value.type()));
    }
    return value;
}

Parameter* findDeclared(Node& node, std::string_view name) {
    const auto found = std::ranges::find(node.parameters, name, &Parameter::name);
    return found == node.parameters.end() ? nullptr : &*found;
}

[[noreturn]] void failUndeclared(const Node& node, std::string_view name) {
    std::vector<std::string_view> known = standardParameterNames();
    for (const Parameter& parameter : node.parameters) {
        known.emplace_back(parameter.name);
    }
    node.fail("no parameter " + quote(name) + " is declared here" + detail::suggest(name, known));
}

/// `whole` with the components that `name` picks set to `part`.
Value withComponents(const Node& node, std::string_view name, const Value& whole, const Value& part) {
    std::string problem;
    const auto [offset, count] = detail::pickComponents(name, whole, problem);
    if (!problem.empty()) {
        node.fail(problem);
    }
    Numbers picked;
    picked.count = count;
    const Numbers given = fitTo(node, name, picked, part).numbers();
    Numbers result = whole.numbers();
    std::copy_n(given.values.begin(), count, result.values.begin() + static_cast<std::ptrdiff_t>(offset));
    return result;
}

detail::EffectorEntry& entryAt(Node& node, std::size_t index) {
    if (index >= node.effectors.size()) {
        node.fail("no effector " + std::to_string(index) + "; there are " + std::to_string(node.effectors.size()));
    }
    return node.effectors[index];
}

std::shared_ptr<const Effector> share(const Node& node, Effector effector) {
    if (!effector) {
        node.fail("the effector is empty");
    }
    return std::make_shared<const Effector>(std::move(effector));
}

} // namespace

const Settings& ParticleSystem::settings() const noexcept {
    return m_node->settings;
}

void ParticleSystem::configure(const Settings& settings) {
    detail::Inspector inspector;
    Settings checked = settings;
    checked.describe(inspector);
    if (!inspector.problems.empty()) {
        Diagnostics problems;
        for (auto& [field, message] : inspector.problems) {
            problems.push_back({std::move(message), path(), '/' + field});
        }
        throw Error{std::move(problems)};
    }
    m_node->run.moving &= checked.pose == m_node->settings.pose;
    m_node->settings = checked;
    detail::refreshWorld(*m_node);
    detail::markEdited(*m_node);
}

void ParticleSystem::setCapacity(std::size_t capacity) {
    Settings changed = settings();
    changed.capacity = capacity;
    configure(changed);
}

void ParticleSystem::setEnabled(bool enabled) {
    m_node->settings.enabled = enabled;
    detail::touch(*m_node);
}

void ParticleSystem::setTimeScale(float scale) {
    m_node->checkRange("timeScale", scale, {.min = 0, .max = limits::timeScale});
    Node& node = *m_node;
    const detail::Program* program = node.program.get();
    // These are worked out from a child's time scale.
    const bool takesDuration = program != nullptr && program->duration && !node.settings.duration;
    if (std::exchange(node.settings.timeScale, scale) != scale && program != nullptr &&
        (takesDuration || program->followsParent)) {
        detail::markEdited(node);
    }
    detail::touch(node);
}

void ParticleSystem::setTint(Color tint) {
    m_node->checkRange("tint", tint, {});
    m_node->settings.tint = tint;
}

void ParticleSystem::declare(Parameter parameter) {
    Node& node = *m_node;
    const std::string& name = parameter.name;
    if (name.empty() || name.find('.') != std::string::npos) {
        node.fail("a parameter's name must not be empty or hold a dot, as " + quote(name) + " does");
    }
    if (const detail::StandardParameter* standard = detail::findStandard(name)) {
        using Role = detail::StandardParameter::Role;
        if (standard->role == Role::kept || standard->role == Role::birthFrame) {
            node.fail(quote(name) + " is kept by the system, and cannot be set");
        }
        parameter.value = fitTo(node, name, standard->value, parameter.value);
        if (parameter.kind == Parameter::Kind::varying && !parameter.value.isNumeric() && name != param::history.name) {
            node.fail(quote(name) + " cannot differ between particles");
        }
    } else if (parameter.kind == Parameter::Kind::standard) {
        failUndeclared(node, name);
    }
    checkValue(node, name, parameter.value);

    Parameter* existing = findDeclared(node, name);
    if (existing == nullptr && node.parameters.size() == limits::parameters) {
        node.fail("declares more than " + std::to_string(limits::parameters) + " parameters");
    }
    detail::loadUniform(node, name, parameter.value);
    parameter.provenance.isOverride = true;
    (existing != nullptr ? *existing : node.parameters.emplace_back()) = std::move(parameter);
    detail::markEdited(node);
}

void ParticleSystem::removeParameter(std::string_view name) {
    if (std::erase_if(m_node->parameters, [&](const Parameter& parameter) { return parameter.name == name; }) == 0) {
        failUndeclared(*m_node, name);
    }
    detail::markEdited(*m_node);
}

std::span<const Parameter> ParticleSystem::parameters() const noexcept {
    return m_node->parameters;
}

void ParticleSystem::set(std::string_view name, const Value& value) {
    Node& node = *m_node;
    const std::string_view whole = name.substr(0, name.find('.'));
    Parameter* declared = findDeclared(node, whole);
    const detail::StandardParameter* standard = detail::findStandard(whole);
    if (declared == nullptr && standard == nullptr) {
        failUndeclared(node, whole);
    }
    const Value& current = declared != nullptr ? declared->value : standard->value;
    Value changed = whole == name ? fitTo(node, name, current, value) : withComponents(node, name, current, value);
    if (declared == nullptr) {
        declare({std::string{whole}, std::move(changed), Parameter::Kind::standard});
        return;
    }
    checkValue(node, whole, changed);
    detail::loadUniform(node, whole, changed);
    declared->value = std::move(changed);
    declared->provenance.isOverride = true;
    whole == param::style.name ? detail::markEdited(node) : detail::touch(node); // Styles have columns of their own.
    if (node.root().stale) {
        return;
    }
    bool outgrown = false;
    detail::forEachNode(node, [&](Node& each) {
        detail::refreshUniforms(each);
        const detail::Program& program = *each.program;
        outgrown |= program.capacityIsDerived && program.lifetimeIsLive &&
                    each.uniforms[detail::slot::lifetime] > program.longestLife;
    });
    if (outgrown) {
        detail::markEdited(node);
    }
}

Numbers ParticleSystem::numbers(const detail::ParamKey& key) const {
    detail::prepareToLook(*m_node);
    const std::size_t first = m_node->select(key).first;
    if (first == detail::slot::time || first == detail::slot::progress) {
        return first == detail::slot::time ? m_node->time() : m_node->progress();
    }
    Numbers value;
    value.count = key.components;
    std::copy_n(m_node->uniforms.data() + first, value.count, value.values.begin());
    return value;
}

const void* ParticleSystem::object(const detail::ParamKey& key) const {
    detail::prepareToLook(*m_node);
    return detail::boxOf(m_node->objects[m_node->select(key).first])->get();
}

void ParticleSystem::provideValue(std::string_view name, Value value) {
    detail::provide(m_node->provided, name, std::move(value));
    detail::touch(*m_node);
}

std::size_t ParticleSystem::add(Effector effector) {
    insert(effectorCount(), std::move(effector));
    return effectorCount() - 1;
}

void ParticleSystem::insert(std::size_t index, Effector effector) {
    auto& effectors = m_node->effectors;
    if (index > effectors.size()) {
        entryAt(*m_node, index);
    }
    if (effectors.size() == limits::effectors) {
        m_node->fail("has more than " + std::to_string(limits::effectors) + " effectors");
    }
    effectors.insert(effectors.begin() + static_cast<std::ptrdiff_t>(index),
                     {share(*m_node, std::move(effector)), m_node->nextEffectorId++, true,
                      detail::EffectorEntry::Author::addedByGame});
    detail::markEdited(*m_node);
}

void ParticleSystem::replace(std::size_t index, Effector effector) {
    detail::EffectorEntry& entry = entryAt(*m_node, index);
    const auto former = std::exchange(entry.effector, share(*m_node, std::move(effector)));
    if (entry.effector->name() != former->name()) {
        entry.id = m_node->nextEffectorId++;
        entry.author = detail::EffectorEntry::Author::addedByGame;
    }
    entry.markEdited();
    detail::markEdited(*m_node);
}

void ParticleSystem::remove(std::size_t index) {
    entryAt(*m_node, index);
    m_node->effectors.erase(m_node->effectors.begin() + static_cast<std::ptrdiff_t>(index));
    detail::markEdited(*m_node);
}

void ParticleSystem::setEffectorEnabled(std::size_t index, bool enabled) {
    if (std::exchange(entryAt(*m_node, index).enabled, enabled) != enabled) {
        entryAt(*m_node, index).markEdited();
        detail::markEdited(*m_node);
    }
}

bool ParticleSystem::isEffectorEnabled(std::size_t index) const {
    return entryAt(*m_node, index).enabled;
}

std::size_t ParticleSystem::effectorCount() const noexcept {
    return m_node->effectors.size();
}

const Effector& ParticleSystem::effector(std::size_t index) const {
    return *entryAt(*m_node, index).effector;
}

std::size_t ParticleSystem::find(bool (*matches)(const Effector&), std::string_view type) const {
    for (std::size_t index = 0; index < effectorCount(); ++index) {
        if (matches(effector(index))) {
            return index;
        }
    }
    m_node->fail("has no " + std::string{type});
}

} // namespace mote
