#include "mote/step.hpp"

#include "hash.hpp"
#include "mote/detail/spelling.hpp"
#include "stepper.hpp"

#include <cmath>

namespace mote {
namespace {

using Kind = detail::Source::Kind;

[[noreturn]] void failVarying(const std::string& parameter) {
    throw Error{detail::quote(parameter) +
                " differs between particles, or is not listed in describe(); a step needs a uniform"};
}

} // namespace

double Step::dt() const {
    return toSeconds(m_stepper.m_frame.end - m_stepper.m_frame.start);
}

const Window& Step::window() const {
    return m_stepper.m_window;
}

float Step::travel() const {
    const Vec3 way = m_stepper.movement();
    return std::sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
}

float Step::scale() const {
    return m_stepper.m_node.world.spriteScale();
}

std::size_t Step::living() const {
    return m_stepper.m_node.ring.living();
}

std::uint64_t& Step::word(const AnyState& state) const {
    if (state.binding.index >= m_stepper.m_node.state.size()) {
        throw Error{"an effector uses a state that its describe() does not list"};
    }
    return m_stepper.m_node.state[state.binding.index];
}

std::vector<float>& Step::list(const ListState& state) {
    return m_stepper.m_node.listOf(state);
}

const Value* Step::providedValue(std::string_view name, const std::type_info& type) const {
    return m_stepper.m_node.findProvided(name, &type);
}

Numbers Step::get(const AnyInput& input, std::uint64_t serial) const {
    detail::Node& node = m_stepper.m_node;
    if (input.distribution) {
        const std::uint64_t id = detail::mix(node.run.timeline.pass, serial);
        return detail::BatchRunner{node, *m_stepper.m_workspace, id}.draw(input);
    }
    Numbers value = input.constant;
    for (std::size_t c = 0; c < input.binding.count && !input.isConstant(); ++c) {
        const detail::Source source = input.binding.from[c];
        if (source.kind != Kind::uniform && source.kind != Kind::constant) {
            failVarying(input.parameter);
        }
        value.values[c] = source.kind == Kind::uniform ? node.uniforms[source.index] : 0;
        value.count = c + 1;
    }
    return value;
}

Numbers Step::getAt(Time instant, const AnyInput& input, std::uint64_t serial) const {
    const Time onClock = instant + m_stepper.m_frame.end - m_stepper.m_node.run.timeline.position;
    if (input.parameter.empty() || onClock >= m_stepper.m_frame.end) {
        return get(input, serial);
    }
    m_stepper.noteEndsOfRamps();
    m_stepper.showUniformsAt(onClock);
    const Numbers value = get(input, serial);
    m_stepper.showUniformsAt(std::nullopt);
    return value;
}

Numbers Step::getAt(const Event& event, const AnyInput& input, std::uint64_t serial) const {
    return getAt(clockAt(event) - m_stepper.m_frame.end + m_stepper.m_node.run.timeline.position, input, serial);
}

Time Step::clockAt(const Event& event) const {
    const Time sinceStart = event.time - m_stepper.m_parent->m_frame.start;
    return m_stepper.m_frame.start + detail::TimeScaler{}(sinceStart, m_stepper.m_node.settings.timeScale);
}

bool Step::isUniform(const AnyPort& port) {
    return port.binding.from[0].kind == Kind::uniform;
}

Numbers Step::numbers(const AnyPort& port) const {
    if (!isUniform(port)) {
        failVarying(port.parameter);
    }
    const detail::Node& node = m_stepper.m_node;
    const float* uniforms = port.access == Access::read ? node.uniforms.data() : node.baseUniforms();
    Numbers value;
    value.count = port.boundComponents();
    for (std::size_t c = 0; c < value.count; ++c) {
        value.values[c] = port.binding.from[c].kind == Kind::uniform ? uniforms[port.binding.from[c].index] : 0;
    }
    return value;
}

void Step::set(const AnyPort& port, const Numbers& value) {
    if (port.binding.to[0].kind != Kind::uniform) {
        throw Error{"a step cannot write " + detail::quote(port.parameter) + "; declare it with addUniform"};
    }
    detail::Node& node = m_stepper.m_node;
    for (std::size_t c = 0; c < port.boundComponents() && m_stepper.m_mayWriteUniforms; ++c) {
        if (port.binding.to[c].kind == Kind::uniform) {
            node.baseUniforms()[port.binding.to[c].index] = value[c];
            node.run.uniformsChanged = true;
        }
    }
}

void Step::setDuring(const AnyPort& port, Time from, Time to, const Numbers& first, const Numbers& last) {
    for (std::size_t c = 0; c < port.boundComponents() && m_stepper.m_mayEmit; ++c) {
        if (port.binding.to[c].kind == Kind::uniform) {
            m_stepper.m_workspace->ramps.reserve(64);
            m_stepper.m_workspace->ramps.push_back({port.binding.to[c].index, from, to, first[c], last[c]});
        }
    }
}

detail::BirthQueue& Step::queue() const {
    if (!m_stepper.m_mayEmit) {
        throw Error{"an effector asks for births outside beginStep()"};
    }
    return m_stepper.m_workspace->births;
}

void Step::emit(const Births& births) {
    if (!std::isfinite(births.interval * births.offset) || births.interval < 0) {
        throw Error{"an effector asks for births at no valid time"};
    }
    const detail::Timeline& timeline = m_stepper.m_node.run.timeline;
    Births onClock = births;
    onClock.origin += m_stepper.m_frame.end - timeline.position;
    queue().add({onClock, detail::mix(m_key + timeline.pass, births.serial) + births.firstIndex});
}

std::span<const Event> Step::parentEvents(const Follows& follows) const {
    const detail::Stepper* parent = m_stepper.m_parent;
    return parent != nullptr && parent->m_frame.wants(follows.binding.index)
               ? parent->m_workspace->logs[follows.binding.index].events
               : std::span<const Event>{};
}

void Step::emit(const Follows& follows, std::size_t index, std::uint64_t count, float inheritVelocity) {
    const Event& event = parentEvents(follows)[index];
    const Births births{.count = count, .origin = clockAt(event), .inheritVelocity = inheritVelocity};
    queue().add({births, detail::mix(m_key + event.serial, event.particle), &follows, index});
}

void Step::skip(std::uint64_t count) {
    m_stepper.m_node.run.counts.skipped += count;
}

void Step::expectMore() {
    m_stepper.m_node.run.expectsMore = true;
}

} // namespace mote
