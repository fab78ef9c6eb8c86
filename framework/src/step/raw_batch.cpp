#include "base/hash.hpp"
#include "step/batch_runner.hpp"

#include "definition/field_survey.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/newborn.hpp"

#include <algorithm>

namespace mote {
namespace {

[[noreturn]] void failUnlisted() {
    throw Error{"an effector uses a port, input or state that its describe() does not list"};
}

} // namespace

RawColumn RawBatch::workOut(const detail::Binding& binding, std::size_t component, const AnyInput* input) {
    const detail::Source source = binding.from[component];
    if (source.kind == Kind::drawn || source.kind == Kind::formula) {
        return m_runner.workOut(*input, component);
    }
    if (source.kind == Kind::speed) {
        float* speed = scratch();
        const auto& velocity = binding.to;
        detail::lengthColumn(
            speed, {m_runner.values(velocity[0]), m_runner.values(velocity[1]), m_runner.values(velocity[2])}, m_size);
        return {speed};
    }
    if (source.kind == Kind::unbound) {
        failUnlisted();
    }
    return m_runner.values(source);
}

RawBatch::Change RawBatch::change(const AnyPort& port, std::size_t component) {
    const detail::Source target = port.binding.to[component];
    if (target.kind != Kind::column) {
        return {read(port, component), scratch()};
    }
    const RawColumn from = m_runner.values(target);
    m_runner.m_unbuilt[target.index] = false;
    return {from, m_runner.m_columns[target.index]};
}

float* RawBatch::build(const AnyPort& port, std::size_t component) {
    const auto [from, to] = change(port, component);
    if (from.data != to) {
        m_runner.fill(to, from);
    }
    return to;
}

const void* RawBatch::readObjects(const AnyPort& port) const {
    const detail::Source source = port.binding.from[0];
    if (source.kind == Kind::unbound) {
        failUnlisted();
    }
    const detail::Instance& instance = m_runner.m_instance;
    return source.kind == Kind::column ? instance.ring.objects(source.index).at(m_runner.m_firstObject)
                                       : detail::boxOf(instance.uniforms.objects[source.index])->get();
}

void* RawBatch::writeObjects(const AnyPort& port) {
    const detail::Source source = port.binding.from[0];
    if (source.kind == Kind::unbound) {
        failUnlisted();
    }
    if (source.kind != Kind::column) {
        throw Error{detail::quote(port.parameter) + " is uniform, and a batch cannot write it"};
    }
    return m_runner.m_ring->objects(source.index).at(m_runner.m_firstObject);
}

float* RawBatch::random(std::uint32_t key) {
    m_runner.requireIds();
    float* column = scratch();
    const std::size_t columnsBefore = m_runner.m_workspace.columnsInUse;
    const auto [keyHigh, keyLow] = m_runner.pairPerSegment([&](const detail::Segment& segment) {
        std::pair<float, float> stream;
        detail::splitId(detail::mix(segment.instance->progress.seed ^ m_runner.m_key, key), stream.first,
                        stream.second);
        return stream;
    });
    detail::randomColumn(column, m_columns[detail::column::idHigh], m_columns[detail::column::idLow], keyHigh, keyLow,
                         m_size);
    m_runner.m_workspace.columnsInUse = columnsBefore;
    return column;
}

float* RawBatch::scratch() {
    return m_runner.scratch();
}

std::uint64_t RawBatch::id(std::size_t slot) const noexcept {
    m_runner.requireIds();
    return detail::joinId(m_columns[detail::column::idHigh][slot], m_columns[detail::column::idLow][slot]);
}

const Magnification& RawBatch::magnification(std::size_t slot) const noexcept {
    return m_runner.segmentOf(slot).instance->emitter.magnification;
}

Transform RawBatch::emitterFrame(std::size_t slot) const noexcept {
    return m_runner.segmentOf(slot).instance->emitterFrame();
}

const Neighbors& RawBatch::neighbors() const noexcept {
    static const Neighbors none;
    return m_runner.m_frame.neighbors != nullptr ? *m_runner.m_frame.neighbors : none;
}

RawColumn RawBatch::perSystem(FunctionRef<float(std::size_t)> valueAt) {
    return m_runner.perSegment([&](const detail::Segment& segment) {
        m_runner.m_lastSegment = &segment;
        return valueAt(segment.first);
    });
}

Time RawBatch::exactTime(std::size_t slot) const noexcept {
    const detail::Timeline& timeline = m_runner.segmentOf(slot).instance->progress.timeline;
    return std::max(timeline.earlier(m_runner.m_readsAtBirth ? exactAge(slot) : Time{}).elapsed, Time{});
}

Time RawBatch::exactAge(std::size_t slot) const noexcept {
    const detail::SplitTime birth{m_columns[detail::column::birthHigh][slot],
                                  m_columns[detail::column::birthLow][slot]};
    return birth.until(m_runner.segmentOf(slot).end - m_runner.m_lookBack);
}

std::span<const Effector* const> RawBatch::effectors() const noexcept {
    return m_runner.m_program.effectors;
}

std::span<const float> RawBatch::list(const ListState& state) const {
    const std::vector<detail::ListValue>& lists = m_runner.m_instance.state.lists;
    if (state.binding.index >= lists.size()) {
        failUnlisted();
    }
    return lists[state.binding.index].floats();
}

void RawBatch::kill(std::size_t slot, const std::optional<Occurrence>& last) {
    m_runner.kill(slot, last);
}

bool RawBatch::isHeard(const Raises& event) const noexcept {
    return m_runner.m_frame.wants(event.binding.index);
}

void RawBatch::record(const Raises& event, std::size_t slot, const Occurrence& occurrence) {
    if (event.binding.index <= detail::eventIndex::died) {
        failUnlisted();
    }
    if (!isHeard(event) || !alive(slot)) {
        return;
    }
    if (m_runner.m_workspace.pending.size() < limits::eventsPerStep) {
        m_runner.m_workspace.pending.push_back({event.binding.index, slot, occurrence});
    } else {
        ++m_runner.m_workspace.skippedEvents;
    }
}

const Value& RawBatch::providedValue(std::string_view name, const std::type_info& type) const {
    if (m_runner.m_segments.size() > 1) {
        throw Error{"a part that shares batches uses " + detail::quote(name) + ", which its plan() does not ask for"};
    }
    if (const Value* value = m_runner.m_instance.findProvided(name, &type)) {
        return *value;
    }
    throw Error{"the game has not provided " + detail::quote(name) + "; call provide() on the system or its manager"};
}

void Newborn::setNumbers(const detail::ParamKey& key, const Numbers& value) const {
    const detail::Instance& instance = m_batch->m_instance;
    const detail::Selection selection = instance.select(key);
    for (std::size_t c = 0; c < selection.count; ++c) {
        float* column =
            selection.first + c >= detail::standard::lifetime ? m_batch->baseColumn(selection.first + c) : nullptr;
        if (column != nullptr) {
            column[m_slot] = value[c];
        } else if (c != 2 || value[c] != 0) {
            instance.fail(detail::quote(key.name) +
                          (c == 2 ? " has no z: the system is not 3D" : " is not varying; declare it with addVarying"));
        }
    }
    detail::checkRange(key.name, value, parameterInfo(key.name));
}

void* Newborn::object(const detail::ParamKey& key) const {
    const detail::Instance& instance = m_batch->m_instance;
    const auto column = instance.program->objectColumn(instance.select(key).first);
    if (!column) {
        instance.fail(detail::quote(key.name) + " is not varying; declare it with addVarying");
    }
    return m_batch->m_ring->objects(*column).at(m_batch->m_firstObject + m_slot);
}

} // namespace mote
