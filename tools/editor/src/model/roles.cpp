#include "model/roles.hpp"

#include "mote/fields.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

class Connections final : public Fields {
public:
    explicit Connections(Effector& effector) { effector.describe(*this); }

    std::vector<AnyPort> ports;
    std::vector<std::string> events;
    AnyPort* subject = nullptr;

private:
    void onPort(std::string_view /*name*/, AnyPort& port, const FieldInfo& info) override {
        ports.push_back(port);
        if (subject == nullptr && (info.required || (port.parameter.empty() && port.access != Access::own))) {
            subject = &port;
        }
    }
    void onRaises(std::string_view /*name*/, Raises& event, const FieldInfo& /*info*/) override {
        events.push_back(event.event);
    }
    [[nodiscard]] bool visitsInternals() const override { return true; }
};

std::vector<AnyPort> portsOf(Effector effector) {
    return Connections{effector}.ports;
}

} // namespace

Role roleOf(const Effector& effector) {
    const std::vector<AnyPort> ports = portsOf(effector);
    const auto uses = [&](Access access, std::string_view parameter = {}) {
        return std::ranges::any_of(
            ports, [&](const AnyPort& port) { return port.access == access && port.parameter.starts_with(parameter); });
    };
    if (uses(Access::before) || uses(Access::modify, param::position.name)) {
        return Role::path;
    }
    if (uses(Access::start)) {
        return Role::start;
    }
    if (uses(Access::modify, param::acceleration.name) || uses(Access::modify, param::damping.name)) {
        return Role::force;
    }
    if (const detail::Hooks hooks = detail::modelOf(effector).hooks(); hooks.beginStep && !hooks.update) {
        return Role::emitter;
    }
    return uses(Access::write) ? Role::motion : Role::look;
}

bool sets(Effector effector, std::string_view parameter) {
    return std::ranges::any_of(portsOf(std::move(effector)), [&](const AnyPort& port) {
        return port.access == Access::start && port.parameter == parameter;
    });
}

std::vector<std::string> eventsOf(Effector effector) {
    return Connections{effector}.events;
}

AnyPort* subjectOf(Effector& effector) {
    return Connections{effector}.subject;
}

std::string titleOf(Effector effector) {
    const AnyPort* subject = subjectOf(effector);
    return std::string{effector.name()} + (subject != nullptr ? ' ' + subject->parameter : "");
}

} // namespace mote::editor
