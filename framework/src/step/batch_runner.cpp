#include "step/batch_runner.hpp"

#include "base/failures.hpp"
#include "step/world_forces.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

constexpr std::array<std::uint16_t, 2> idColumns{column::idHigh, column::idLow};

} // namespace

BatchRunner::BatchRunner(const StepFrame& frame, Workspace& workspace, Ring* ring, Ring::Span cells)
    : m_frame(frame), m_instance(frame.instance), m_ring(ring), m_program(*m_instance.program), m_workspace(workspace),
      m_columnsBefore(workspace.columnsInUse), m_firstObject(cells.first),
      m_whole{&m_instance, frame.end, 0, cells.count, frame.pushedIn}, m_commonUniforms(m_instance.uniforms.rebuilt()),
      m_unbuilt(m_program.isRebuilt) {
    m_batch.m_size = cells.count;
    m_batch.m_dimensions = m_program.dimensions;
    m_batch.m_columns = m_batch.m_writable = m_columns.data();
    m_batch.m_uniforms = m_commonUniforms;
}

BatchRunner::BatchRunner(const StepFrame& frame, Workspace& workspace, Ring& ring, Ring::Span span)
    : BatchRunner(frame, workspace, &ring, span) {
    ring.pointAt(span.first, m_columns.data());
    takeColumns(m_program.updateScratch);
    m_batch.m_normalizedAge = m_columns[column::normalizedAge];
}

BatchRunner::BatchRunner(const StepFrame& frame, Workspace& workspace, Ring& ring, std::size_t count)
    : BatchRunner(frame, workspace, &ring, {ring.spareCells().first, count}) {
    ring.allocate();
    m_workspace.takeColumns(ring.columnCount(), m_columns.data());
    takeColumns(m_program.updateScratch);
    takeColumns(m_program.birthScratch);
    m_batch.m_normalizedAge = m_columns[column::normalizedAge];
    std::fill_n(m_columns[column::normalizedAge] + count, columnAlignment, hole);
}

BatchRunner::BatchRunner(const Instance& instance, Workspace& workspace, std::uint64_t id, std::size_t count)
    : BatchRunner(StepFrame{instance}, workspace, nullptr, {0, count}) {
    m_workspace.takeColumns(column::fixedCount, m_columns.data());
    takeColumns(m_program.hoistedScratch);
    m_batch.m_normalizedAge = m_columns[column::normalizedAge];
    for (std::size_t slot = 0; slot < count; ++slot) {
        m_columns[column::normalizedAge][slot] = 0;
        splitId(id, m_columns[column::idHigh][slot], m_columns[column::idLow][slot]);
    }
}

BatchRunner::BatchRunner(const Instance& instance, Workspace& workspace, Ring::Span span)
    : BatchRunner({instance, instance.progress.clock, instance.progress.clock}, workspace, nullptr, span) {
    instance.ring.pointAt(span.first, m_readOnlyColumns.data());
    m_batch.m_columns = m_readOnlyColumns.data();
    m_batch.m_normalizedAge = m_readOnlyColumns[column::normalizedAge];
    m_unbuilt.reset();
    ageForCosmetics();
}

BatchRunner::BatchRunner(std::span<const Segment> segments, Workspace& workspace)
    : BatchRunner({*segments.front().instance, segments.front().end, segments.front().end}, workspace, nullptr,
                  {0, segments.back().first + segments.back().count}) {
    share(segments, std::ranges::all_of(segments, [&](const Segment& segment) {
              return segment.instance->uniforms.isKnownToMatch(m_instance.uniforms);
          }));
    takeColumns(m_program.drawnColumns);
    takeColumns(idColumns);
    pack(m_program.drawnColumns);
    m_lacksIds = true;
    m_batch.m_normalizedAge = m_columns[column::normalizedAge];
    std::fill_n(m_columns[column::normalizedAge] + size(), columnAlignment, hole);
    m_unbuilt.reset();
    ageForCosmetics();
}

void BatchRunner::pack(std::span<const std::uint16_t> columns) const {
    for (const Segment& segment : m_segments) {
        segment.instance->ring.pack(columns, m_columns.data(), segment.first);
    }
}

void BatchRunner::requireIds() noexcept {
    if (std::exchange(m_lacksIds, false)) {
        pack(idColumns);
    }
}

void BatchRunner::ageForCosmetics() {
    if (m_program.cosmeticsReadAge) {
        float* ages = scratch();
        m_readOnlyColumns[*m_program.ageColumn] = m_columns[*m_program.ageColumn] = ages;
        age(scratch(), ages);
    }
}

void BatchRunner::share(std::span<const Segment> segments, bool haveSameUniforms) noexcept {
    m_segments = segments;
    m_lastSegment = segments.data();
    if (!haveSameUniforms && segments.size() > 1) {
        m_batch.m_uniforms = m_commonUniforms = nullptr;
    }
}

const Segment& BatchRunner::segmentOf(std::size_t slot) const noexcept {
    return slot - m_lastSegment->first < m_lastSegment->count
               ? *m_lastSegment
               : *(std::ranges::upper_bound(m_segments, slot, {}, &Segment::first) - 1);
}

RawColumn BatchRunner::uniformBySlot(std::uint16_t channel) {
    if (m_readsAtBirth) {
        const std::vector<std::uint16_t>& channels = m_program.birthUniforms;
        if (const auto found = std::ranges::find(channels, channel); found != channels.end()) {
            return {m_workspace.birthUniforms[static_cast<std::size_t>(found - channels.begin())]};
        }
    }
    return perSegment([&](const Segment& segment) { return segment.instance->uniforms.rebuilt()[channel]; });
}

void BatchRunner::takeColumns(std::span<const std::uint16_t> indices) {
    for (const std::uint16_t index : indices) {
        m_columns[index] = scratch();
    }
}

float* BatchRunner::baseColumn(std::size_t channel) const noexcept {
    const Source base = m_program.channels[channel].base;
    return base.kind == Source::Kind::column ? m_columns[base.index] : nullptr;
}

float* BatchRunner::ageColumn() const noexcept {
    return m_program.ageColumn ? m_columns[*m_program.ageColumn] : nullptr;
}

void BatchRunner::fill(float* to, RawColumn from) const {
    if (!from.isUniform()) {
        std::copy_n(from.data, padded(size()), to);
    } else if (size() <= columnAlignment) {
        std::fill_n(to, columnAlignment, from.uniform);
    } else {
        fillColumn(to, from.uniform, size());
    }
}

void BatchRunner::fillDefaults() {
    m_isNew = true;
    for (const auto& [column, from] : m_program.defaults) {
        const std::size_t columnsBefore = m_workspace.columnsInUse;
        fill(m_columns[column], values(from));
        m_workspace.columnsInUse = columnsBefore;
    }
    if (float* age = ageColumn()) {
        fill(age, {});
    }
    for (std::size_t c = 0; c < m_program.objectColumns.size(); ++c) {
        m_ring->objects(c).fill(m_firstObject, size(), *boxOf(m_instance.uniforms.objects[m_program.objectColumns[c]]));
    }
    for (const AnyInput* input : m_program.drawn) {
        Samples samples{};
        for (std::size_t c = 0; c < input->binding.count; ++c) {
            samples[c] = m_columns[input->binding.from[c].index];
        }
        const std::size_t columnsBefore = m_workspace.columnsInUse;
        sample(*input, samples);
        m_workspace.columnsInUse = columnsBefore;
    }
}

void BatchRunner::call(const Program::Call& hook, void (Model::*function)(RawBatch&) const) {
    const std::size_t columnsBefore = m_workspace.columnsInUse;
    m_key = hook.key;
    m_workedOutCount = 0;
    (hook.model->*function)(m_batch);
    m_workspace.columnsInUse = columnsBefore;
}

std::span<float* const> BatchRunner::beginBirths() {
    m_batch.m_areNewborn = true;
    m_readsAtBirth = !m_program.birthUniforms.empty() && (m_frame.end > m_frame.start || m_segments.size() > 1);
    if (!m_readsAtBirth) {
        return {};
    }
    m_batch.m_uniforms = nullptr;
    std::vector<float*>& columns = m_workspace.birthUniforms;
    columns.resize(m_program.birthUniforms.size());
    m_workspace.takeColumns(columns.size(), columns.data());
    return columns;
}

void BatchRunner::initialize() {
    for (const Program::Call& hook : m_program.initializers) {
        call(hook, &Model::initialize);
    }
    m_readsAtBirth = false;
    m_batch.m_uniforms = m_commonUniforms;
}

void BatchRunner::offer(FunctionRef<void(const Newborn&)> fill, std::size_t firstIndex) {
    for (std::size_t slot = 0; slot < size(); ++slot) {
        fill(Newborn{*this, slot, firstIndex + slot});
    }
}

std::size_t BatchRunner::age(float* normalizedAge, float* age) {
    const auto [high, low] = pairPerSegment([](const Segment& segment) { return SplitTime::of(segment.end); });
    return ageColumns({m_batch.m_columns, 0, base(standard::lifetime), high, low, normalizedAge, age}, size());
}

std::size_t BatchRunner::age(const Segment& segment) {
    RawColumn lifetime{baseColumn(standard::lifetime)};
    if (lifetime.isUniform()) {
        lifetime.uniform =
            (m_commonUniforms != nullptr ? m_commonUniforms : segment.instance->uniforms.rebuilt())[standard::lifetime];
    }
    const auto [high, low] = SplitTime::of(segment.end);
    return ageColumns({m_batch.m_columns,
                       segment.first,
                       lifetime,
                       {nullptr, high},
                       {nullptr, low},
                       m_columns[column::normalizedAge],
                       ageColumn()},
                      segment.count);
}

void BatchRunner::beginUpdate(RawColumn dt) {
    m_batch.m_dt = dt;
    m_workspace.pending.clear();
    for (const auto& [column, from] : m_program.copiesBefore) {
        // The rebuilt columns of newborns hold nothing yet.
        fill(m_columns[column], m_isNew ? values(from) : RawColumn{m_columns[from.index]});
    }
    m_isNew = false;
    if (!m_program.offsetUpdates.empty() && (m_program.seenVelocity || m_frame.wantedEvents != 0)) {
        measureOffsetVelocity();
    }
    m_unbuilt = m_program.isRebuilt;
}

const float* BatchRunner::build(std::uint16_t column) {
    if (m_unbuilt[column]) {
        fill(m_columns[column], values(m_program.rebuiltFrom[column]));
        m_unbuilt[column] = false;
    }
    return m_columns[column];
}

void BatchRunner::endUpdate() {
    for (const std::uint16_t column : m_program.storedRebuilt) {
        build(column);
    }
    for (const Program::Interpolated& columns : m_program.interpolated) {
        fill(m_columns[columns.shown], {m_columns[columns.now]});
    }
    if (m_program.seenVelocity) {
        storeSeenVelocity();
    }
}

void BatchRunner::rememberPrevious() {
    for (const Program::Interpolated& columns : m_program.interpolated) {
        fill(m_columns[columns.previous], {m_columns[columns.now]});
    }
}

void BatchRunner::feelWorldForces(RawColumn dt) {
    if (m_frame.pushedIn == nullptr || dt.isAlways(0)) {
        return;
    }
    const RawColumn mass = values(m_program.channels[standard::mass].base);
    for (const Segment& segment : m_segments) {
        const auto part = [&](RawColumn whole) {
            return whole.isUniform() ? whole : RawColumn{whole.data + segment.first};
        };
        PushedColumns columns{segment.count, {}, {}, part(mass), part(dt)};
        for (std::size_t c = 0; c < m_program.dimensions; ++c) {
            columns.position[c] = baseColumn(standard::position + c) + segment.first;
            columns.velocity[c] = m_program.hasInertia ? baseColumn(standard::velocity + c) + segment.first : nullptr;
        }
        applyWorldForces(*segment.instance, *segment.pushedIn, columns);
    }
}

void BatchRunner::update(RawColumn dt, bool recordsBirths) {
    for (std::size_t c = 0; m_isNew && m_program.seenVelocity && c < m_program.dimensions; ++c) {
        fill(m_columns[*m_program.seenVelocity + c], base(standard::velocity + c));
    }
    rememberPrevious();
    // To a collider, a push on the velocity comes before the path of this step, and one on the position is part of it.
    if (m_program.hasInertia) {
        feelWorldForces(dt);
    }
    beginUpdate(m_frame.standsStill ? RawColumn{} : dt);
    if (!m_program.hasInertia) {
        feelWorldForces(dt);
    }
    for (std::size_t slot = 0; recordsBirths && slot < size(); ++slot) {
        if (m_batch.alive(slot)) {
            m_workspace.pending.push_back({eventIndex::born, slot, std::nullopt});
        }
    }
    for (const Program::Call& hook : m_program.updates) {
        call(hook, &Model::update);
    }
    endUpdate();
}

void BatchRunner::refresh() {
    beginUpdate({});
    for (const Program::Call& hook : m_program.updates) {
        if (hook.model->hooks().stepping == Stepping::pointwise) {
            ignoreFailure([&] { call(hook, &Model::update); });
        }
    }
    endUpdate();
    rememberPrevious();
}

std::array<const float*, mostCosmeticColumns> BatchRunner::runCosmetics() {
    for (const std::uint16_t column : m_program.cosmeticScratch) {
        m_readOnlyColumns[column] = m_columns[column] = scratch();
        m_unbuilt[column] = true;
    }
    for (const Program::Call& hook : m_program.cosmetics) {
        call(hook, &Model::update);
    }
    std::array<const float*, mostCosmeticColumns> results{};
    std::ranges::transform(m_program.cosmeticScratch, results.begin(),
                           [&](std::uint16_t column) { return build(column); });
    return results;
}

void BatchRunner::runHoisted(std::span<float* const> rebuilt) {
    for (const std::size_t index : m_program.hoisted) {
        const Program::Stage& stage = m_program.stages[index];
        for (const auto& [column, channel] : stage.uniformResults) {
            fill(m_columns[column], {nullptr, rebuilt.front()[channel]});
            for (std::size_t slot = 1; slot < rebuilt.size(); ++slot) {
                m_columns[column][slot] = rebuilt[slot][channel];
            }
        }
        call({&modelOf(stage.effector), stage.key}, &Model::update);
        for (const auto& [column, channel] : stage.uniformResults) {
            for (std::size_t slot = 0; slot < rebuilt.size(); ++slot) {
                rebuilt[slot][channel] = m_columns[column][slot];
            }
        }
    }
}

} // namespace mote::detail
