#include "step/migration.hpp"

#include "base/failures.hpp"
#include "step/uniform_values.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

/// The symbol of the same name and type in another program, or null.
const Symbol* counterpart(const Program& other, const Symbol& symbol) {
    const Symbol* found = other.symbols.find(symbol.name);
    return found != nullptr && found->initial.type() == symbol.initial.type() ? found : nullptr;
}

/// Moves each value whose key is in both lists to its new place.
template <class Entry, class T>
void carryOverByKey(const std::vector<Entry>& oldKeys, std::vector<T>& oldValues, const std::vector<Entry>& keys,
                    std::vector<T>& values) {
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (const auto old = std::ranges::find(oldKeys, keys[index].key, &Entry::key); old != oldKeys.end()) {
            values[index] = std::move(oldValues[static_cast<std::size_t>(old - oldKeys.begin())]);
        }
    }
}

/// Uniforms that effectors wrote keep their values, and those that the game set stay held.
void carryOverUniforms(Instance& instance, const Program& formerProgram, Uniforms& former) {
    for (const auto& [name, symbol] : instance.program->symbols.all()) {
        const Symbol* old = counterpart(formerProgram, symbol);
        for (std::size_t c = 0; old != nullptr && c < symbol.count(); ++c) {
            const Uniforms::Written* before = former.findWritten(old->first + c);
            if (before != nullptr && instance.progress.hasAdvanced()) {
                instance.uniforms.base()[symbol.first + c] = former.base()[old->first + c];
            }
            if (Uniforms::Written* now = instance.uniforms.findWritten(symbol.first + c)) {
                now->isHeld = before != nullptr && before->isHeld;
            }
        }
    }
}

void copyParticles(Instance& instance, const FormerState& former, BatchRunner& batch, std::size_t first) {
    const Program& program = *instance.program;
    const auto& oldKeys = former.program->storedColumns;
    const auto copyColumns = [&](std::size_t end) {
        for (std::size_t c = 0; c < end; ++c) {
            const auto old =
                static_cast<std::size_t>(std::ranges::find(oldKeys, program.storedColumns[c]) - oldKeys.begin());
            if (old < oldKeys.size()) {
                std::copy_n(former.ring.column(old) + first, batch.size(), batch.columns()[c]);
            }
        }
    };
    copyColumns(column::fixedCount);
    guessStartValues(instance, batch);
    copyColumns(program.storedColumns.size());

    for (const auto& [name, symbol] : program.symbols.all()) {
        const Symbol* old = symbol.count() == 0 ? counterpart(*former.program, symbol) : nullptr;
        const auto to = program.objectColumn(symbol.first);
        const auto from = old != nullptr ? former.program->objectColumn(old->first) : std::nullopt;
        for (std::size_t slot = 0; from && to && slot < batch.size(); ++slot) {
            instance.ring.objects(*to).copy(instance.ring.spareCells().first + slot, former.ring.objects(*from),
                                            first + slot);
        }
    }
}

void carryOverParticles(Instance& instance, FormerState& former) {
    if (const std::size_t living = former.ring.living(); living > instance.ring.capacity()) {
        instance.progress.counts.dropped += living - instance.ring.capacity();
        former.ring.killOldest(living - instance.ring.capacity());
    }
    const Workspace::Lease workspace;
    const StepFrame frame{instance, instance.progress.clock, instance.progress.clock};
    for (std::size_t index = 0; index < former.ring.batchCount(); ++index) {
        const Ring::Span span = former.ring.batch(index);
        for (std::size_t done = 0; done < span.count; done += instance.ring.spareCells().count) {
            BatchRunner batch{frame, *workspace, instance.ring,
                              std::min(span.count - done, instance.ring.spareCells().count)};
            copyParticles(instance, former, batch, span.first + done);
            batch.age(batch.scratch(), batch.ageColumn());
            batch.refresh();
            instance.ring.append(batch.columns(), batch.size(),
                                 countLiving(batch.columns()[column::normalizedAge], batch.size()));
        }
    }
}

void refreshParticles(Instance& instance) {
    const Workspace::Lease workspace;
    const StepFrame frame{instance, instance.progress.clock, instance.progress.clock};
    for (std::size_t index = 0; index < instance.ring.batchCount(); ++index) {
        BatchRunner batch{frame, *workspace, instance.ring, instance.ring.batch(index)};
        batch.age(batch.scratch(), batch.ageColumn());
        batch.refresh();
    }
}

} // namespace

FormerState replaceProgram(Instance& instance, std::shared_ptr<const Program> program) {
    FormerState former{std::exchange(instance.program, std::move(program))};
    Uniforms uniforms = std::exchange(instance.uniforms, {});
    EffectorState state = std::exchange(instance.state, {});
    const Program& now = *instance.program;
    instance.uniforms.load(now);
    instance.state.load(now);
    if (former.program) {
        carryOverUniforms(instance, *former.program, uniforms);
        carryOverByKey(former.program->state, state.words, now.state, instance.state.words);
        carryOverByKey(former.program->lists, state.lists, now.lists, instance.state.lists);
    }
    if (!instance.progress.hasAdvanced()) {
        instance.clearParticles();
    }
    if (now.drainTime == Time{}) {
        instance.spentTrails.clear();
    }
    // A capacity that was worked out keeps room for the living, which may outlast what the new program expects.
    const std::size_t room = std::min(instance.ring.capacity(), instance.ring.living() + now.capacity);
    const std::size_t capacity = std::max(now.capacity, now.capacityIsDerived ? room : 0);
    if (!former.program || capacity != instance.ring.capacity() || !haveSameColumns(*former.program, now)) {
        former.ring = std::exchange(instance.ring, instance.makeRing(capacity));
    }
    return former;
}

void migrateParticles(Instance& instance, FormerState& former) {
    if (instance.progress.hasAdvanced()) {
        instance.ring.allocate();
        ignoreFailure([&] { refreshUniforms(instance); });
        refreshParticles(instance);
        carryOverParticles(instance, former);
    }
}

void makeRoom(Instance& instance, std::size_t births) {
    const Program& program = *instance.program;
    const std::size_t most = std::min(limits::capacity, limits::storage / program.bytesPerParticle);
    const std::size_t wanted = std::min(most, instance.ring.living() + std::min(births, most));
    if (!program.capacityIsDerived || wanted <= instance.ring.capacity()) {
        return;
    }
    const std::size_t capacity = std::clamp(instance.ring.capacity() + instance.ring.capacity() / 2, wanted, most);
    FormerState former{instance.program, std::exchange(instance.ring, instance.makeRing(capacity))};
    instance.ring.allocate();
    carryOverParticles(instance, former);
}

void guessStartValues(const Instance& instance, BatchRunner& batch) {
    batch.fillDefaults();
    if (instance.settings.space == Space::local) {
        return;
    }
    const Transform& world = instance.emitter.world;
    const float sense = world.mirrors() ? -1 : 1;
    const float angle = (instance.style() != Style::sprite ? 0 : world.spriteRotation()) +
                        sense * instance.uniforms.rebuilt()[standard::angle];
    for (const auto& [first, value] :
         std::initializer_list<std::pair<std::size_t, Numbers>>{{standard::origin, world.origin},
                                                                {standard::axisX, world.x},
                                                                {standard::axisY, world.y},
                                                                {standard::handedness, sense},
                                                                {standard::angle, angle}}) {
        for (std::size_t c = 0; c < value.count; ++c) {
            if (float* column = batch.baseColumn(first + c)) {
                std::fill_n(column, batch.size(), value[c]);
            }
        }
    }
}

} // namespace mote::detail
