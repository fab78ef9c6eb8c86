#include "step/hooks.hpp"

#include "base/hash.hpp"
#include "formula/code.hpp"
#include "kernels/vector_math.hpp"
#include "mote/detail/spelling.hpp"
#include "step/batch_runner.hpp"
#include "step/uniform_values.hpp"

#include <cmath>

namespace mote {
namespace {

using Kind = detail::Source::Kind;
using Hook = detail::StepContext::Hook;

[[noreturn]] void failVarying(const std::string& parameter) {
    throw Error{detail::quote(parameter) +
                " differs between particles, or is not listed in describe(); a step needs a uniform"};
}

bool isSameForAll(const detail::Binding& binding) {
    return std::ranges::all_of(std::span{binding.from}.first(binding.count), [](detail::Source source) {
        return source.kind == Kind::uniform || source.kind == Kind::constant;
    });
}

void runHooks(detail::StepContext& context, Hook kind, std::span<const detail::Program::Call> calls,
              void (detail::Model::*hook)(Step&) const) {
    context.runningHook = kind;
    for (const detail::Program::Call& call : calls) {
        Step step{context, call.key};
        (call.model->*hook)(step);
        if (context.instance.uniforms.isChanged) {
            detail::refreshUniforms(context.instance);
        }
    }
}

} // namespace

void detail::runResetHooks(StepContext& context) {
    runHooks(context, Hook::reset, context.program.resets, &Model::reset);
}

void detail::runBeginStepHooks(StepContext& context) {
    runHooks(context, Hook::beginStep, context.program.beginSteps, &Model::beginStep);
}

void detail::runEndStepHooks(StepContext& context) {
    runHooks(context, Hook::endStep, context.program.endSteps, &Model::endStep);
}

Step::Step(detail::StepContext& context, std::uint64_t key) noexcept
    : m_context(context), m_window(context.window), m_words(context.instance.state.words), m_key(key) {}

void Step::failUnlisted() {
    throw Error{"an effector uses a state that its describe() does not list"};
}

double Step::dt() const {
    return toSeconds(m_context.frame.end - m_context.frame.start);
}

float Step::travel() const {
    return length(m_context.motion.displacement());
}

float Step::scale() const {
    return m_context.instance.emitter.world.spriteScale();
}

std::size_t Step::living() const {
    return m_context.instance.ring.living();
}

detail::ListValue& Step::listValue(const ListState& state) const {
    std::vector<detail::ListValue>& lists = m_context.instance.state.lists;
    if (state.binding.index >= lists.size()) {
        failUnlisted();
    }
    return lists[state.binding.index];
}

std::vector<float>& Step::list(const ListState& state) {
    return listValue(state).own();
}

std::span<const float> Step::get(const ListState& state) const {
    return listValue(state).floats();
}

void Step::share(const ListState& state, std::shared_ptr<const std::vector<float>> floats) {
    listValue(state).share(std::move(floats));
}

const Value* Step::providedValue(std::string_view name, const std::type_info& type) const {
    return m_context.instance.findProvided(name, &type);
}

Numbers Step::get(const AnyInput& input, std::uint64_t serial) const {
    detail::Instance& instance = m_context.instance;
    if (input.code && !std::ranges::all_of(input.code->parameters, isSameForAll)) {
        failVarying(input.formula);
    }
    if (input.distribution || input.code) {
        const std::uint64_t id = detail::mix(instance.progress.timeline.pass, serial);
        return detail::BatchRunner{instance, m_context.workspace, id}.draw(input);
    }
    if (!isSameForAll(input.binding)) {
        failVarying(input.parameter);
    }
    Numbers value = input.constant;
    for (std::size_t c = 0; c < input.binding.count && !input.isConstant(); ++c) {
        const detail::Source source = input.binding.from[c];
        value.values[c] = source.kind == Kind::uniform ? instance.uniforms.rebuilt()[source.index] : 0;
        value.count = c + 1;
    }
    return value;
}

Numbers Step::getAt(Time instant, const AnyInput& input, std::uint64_t serial) const {
    const Time onClock = instant + m_context.frame.end - m_context.instance.progress.timeline.position;
    if ((input.parameter.empty() && !input.code) || onClock >= m_context.frame.end) {
        return get(input, serial);
    }
    detail::noteEndsOfRamps(m_context);
    detail::showUniformsAt(m_context, onClock);
    const Numbers value = get(input, serial);
    detail::showUniformsAt(m_context, std::nullopt);
    return value;
}

Numbers Step::getAt(const Event& event, const AnyInput& input, std::uint64_t serial) const {
    return getAt(clockAt(event) - m_context.frame.end + m_context.instance.progress.timeline.position, input, serial);
}

Time Step::clockAt(const Event& event) const {
    const Time sinceStart = event.time - m_context.parent->frame.start;
    return m_context.frame.start + detail::TimeScaler{}(sinceStart, m_context.instance.settings.timeScale);
}

bool Step::isUniform(const AnyPort& port) {
    return port.binding.from[0].kind == Kind::uniform;
}

Numbers Step::numbers(const AnyPort& port) const {
    if (!isUniform(port)) {
        failVarying(port.parameter);
    }
    const detail::Instance& instance = m_context.instance;
    const float* uniforms = port.access == Access::read ? instance.uniforms.rebuilt() : instance.uniforms.base();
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
    detail::Uniforms& uniforms = m_context.instance.uniforms;
    for (std::size_t c = 0; c < port.boundComponents(); ++c) {
        const detail::Source target = port.binding.to[c];
        const auto* written = m_context.runningHook == Hook::reset ? uniforms.findWritten(target.index) : nullptr;
        if (target.kind == Kind::uniform && (written == nullptr || !written->isHeld)) {
            uniforms.base()[target.index] = value[c];
            uniforms.isChanged = true;
        }
    }
}

void Step::setDuring(const AnyPort& port, Time from, Time to, const Numbers& first, const Numbers& last) {
    for (std::size_t c = 0; c < port.boundComponents() && m_context.runningHook == Hook::beginStep; ++c) {
        if (port.binding.to[c].kind == Kind::uniform) {
            m_context.workspace.ramps.reserve(64);
            m_context.workspace.ramps.push_back({port.binding.to[c].index, from, to, first[c], last[c]});
            ++m_context.ramps.count;
        }
    }
}

detail::BirthQueue& Step::queue() const {
    if (m_context.runningHook != Hook::beginStep) {
        throw Error{"an effector asks for births outside beginStep()"};
    }
    return m_context.workspace.births;
}

void Step::emit(const Births& births) {
    if (!std::isfinite(births.interval * births.offset) || births.interval < 0) {
        throw Error{"an effector asks for births at no valid time"};
    }
    const detail::Timeline& timeline = m_context.instance.progress.timeline;
    if (detail::BirthQueue& waiting = queue(); births.count > 0) {
        waiting.add(births, detail::mix(m_key + timeline.pass, births.serial) + births.firstIndex).births.origin +=
            m_context.frame.end - timeline.position;
    }
}

std::span<const Event> Step::parentEvents(const Follows& follows) const {
    const bool isLogged = m_context.parent != nullptr && m_context.parent->frame.wants(follows.binding.index);
    return isLogged ? detail::Workspace::parentLog(m_context, follows).events : std::span<const Event>{};
}

void Step::emit(const Follows& follows, std::size_t index, std::uint64_t count, float inheritVelocity,
                bool turnsToNormal) {
    const Event& event = parentEvents(follows)[index];
    const Births births{.count = count, .origin = clockAt(event), .inheritVelocity = inheritVelocity};
    if (detail::BirthQueue& waiting = queue(); count > 0) {
        detail::BirthQueue::Run& run = waiting.add(births, detail::mix(m_key + event.serial, event.particle));
        run.follows = &follows;
        run.event = index;
        run.turnsToNormal = turnsToNormal;
    }
}

void Step::skip(std::uint64_t count) {
    m_context.instance.progress.counts.skipped += count;
}

void Step::expectMore() {
    m_context.instance.progress.expectsMore = true;
}

} // namespace mote
