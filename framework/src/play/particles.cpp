#include "mote/particles.hpp"

#include "base/failures.hpp"
#include "kernels/vector_math.hpp"
#include "mote/detail/drawing.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/math.hpp"
#include "play/particles_access.hpp"
#include "step/batch_runner.hpp"

#include <hwy/base.h>

#include <cmath>

namespace mote {

using detail::ParticlesAccess;
using detail::Source;

namespace {

HWY_NOINLINE RawColumn unstored(const detail::Instance& instance, const detail::ParamKey& key, std::size_t channel) {
    if (channel != detail::standard::time && channel != detail::standard::progress) {
        instance.fail(detail::quote(key.name) + " is not stored");
    }
    return {nullptr, channel == detail::standard::time ? instance.timeValue() : instance.progressValue()};
}

/// A batch of the ring, or none past the last.
detail::Ring::Span batchAt(const detail::Ring& ring, std::size_t index) {
    return index < ring.batchCount() ? ring.batch(index) : detail::Ring::Span{};
}

/// Runs the cosmetic effectors on slots of the ring, and gives `visit` their columns.
template <class Visit>
void visitCosmetics(const detail::Instance& instance, detail::Ring::Span span, const Visit& visit) {
    const detail::Workspace::Lease workspace;
    detail::BatchRunner batch{instance, *workspace, span};
    visit(detail::withPathOf(instance, [&] { return batch.runCosmetics(); }).data());
}

} // namespace

RawColumn Slice::numbers(const detail::ParamKey& key, std::size_t component) const {
    const detail::Instance& instance = *m_instance;
    const std::size_t channel =
        (key.standardIndex != detail::standard::none ? key.standardIndex : instance.select(key).first) + component;
    const detail::Program::Channel& place = instance.program->channels[channel];
    if (m_packed != nullptr) {
        return m_packed->values(place.shown);
    }
    if (place.shown.kind == Source::Kind::uniform && channel > detail::standard::progress) {
        return {nullptr, instance.uniforms.rebuilt()[place.shown.index]};
    }
    if (place.cosmetic && m_cosmetics != nullptr) {
        return {m_cosmetics[*place.cosmetic]};
    }
    if (place.shown.kind == Source::Kind::column && place.shown.index < detail::firstScratchColumn) {
        return {instance.ring.column(place.shown.index) + m_first};
    }
    return unstored(instance, key, channel);
}

RawColumn Slice::seenVelocity(std::size_t component) const {
    const detail::Program& program = *m_instance->program;
    if (!program.seenVelocity || component >= program.dimensions) {
        return read(param::velocity, component);
    }
    const std::size_t column = *program.seenVelocity + component;
    return {m_packed != nullptr ? m_packed->columns()[column] : m_instance->ring.column(column) + m_first};
}

Slice::Strands Slice::strands() const {
    const std::optional<std::uint16_t> first = m_instance->program->strand;
    return first
               ? Strands{{m_instance->ring.column(*first) + m_first}, {m_instance->ring.column(*first + 1U) + m_first}}
               : Strands{};
}

std::pair<const void*, bool> Slice::objects(const detail::ParamKey& key) const {
    const std::size_t object = m_instance->select(key).first;
    if (const auto column = m_instance->program->objectColumn(object)) {
        return {m_instance->ring.objects(*column).at(m_first), false};
    }
    return {detail::boxOf(m_instance->uniforms.objects[object])->get(), true};
}

Particle::Particle(const Slice& slice, std::size_t slot) noexcept : m_slice(slice), m_slot(slot) {
    for (std::size_t c = 0; slice.m_cosmetics != nullptr && c < slice.m_instance->program->cosmeticScratch.size();
         ++c) {
        m_cosmetics[c] = slice.m_cosmetics[c][slot];
    }
    m_slice.m_cosmetics = nullptr;
}

float Particle::fixedColumn(std::size_t column) const noexcept {
    return m_slice.m_instance->ring.column(column)[m_slice.m_first + m_slot];
}

std::uint64_t Particle::id() const noexcept {
    return detail::joinId(fixedColumn(detail::column::idHigh), fixedColumn(detail::column::idLow));
}

float Particle::age() const noexcept {
    const detail::SplitTime birth{fixedColumn(detail::column::birthHigh), fixedColumn(detail::column::birthLow)};
    return detail::ageInSeconds(birth.until(m_slice.m_instance->progress.clock));
}

Numbers Particle::numbers(const detail::ParamKey& key) const {
    if (key.name == param::age.name) {
        return age();
    }
    if (key.name == param::speed.name) {
        const Vec3 v = get(param::velocity);
        return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
    }
    Numbers value;
    value.count = key.components;
    const detail::Instance& instance = *m_slice.m_instance;
    for (std::size_t c = 0, first = instance.select(key).first; c < value.count; ++c) {
        const std::optional<std::uint8_t> cosmetic = instance.program->channels[first + c].cosmetic;
        value.values[c] = cosmetic ? m_cosmetics[*cosmetic] : m_slice.numbers(key, c)[m_slot];
    }
    return value;
}

Sprite Particle::sprite() const {
    const Appearance appearance = detail::ParticlesAccess::of(*m_slice.m_instance).appearance();
    const Vec2 scale = get(param::scale);
    const float size = get(param::size);
    Sprite sprite{.position = appearance.transform.point(get(param::position)),
                  .size = {size * scale.x * appearance.scale.x, size * scale.y * appearance.scale.y},
                  .angle = appearance.angleOffset + appearance.angleFactor * get(param::angle),
                  .color = get(param::color) * appearance.tint};
    sprite.center = sprite.position;

    if (const Sheet& sheet = m_slice.read(param::sheet)[0]; sheet.keepAspect) {
        const float frame = get(param::frame);
        const std::size_t index = frame > 0 ? static_cast<std::size_t>(std::min(frame, limits::magnitude)) : 0;
        const Vec2 shape = sheet.frame(index, m_slice.read(param::texture)[0].knownSize()).size;
        sprite.size.y *= shape.x > 0 ? shape.y / shape.x : 1;
    }
    if (m_slice.m_instance->style() == Style::facingVelocity) {
        const Vec3 velocity = appearance.transform.vector(
            {m_slice.seenVelocity(0)[m_slot], m_slice.seenVelocity(1)[m_slot], m_slice.seenVelocity(2)[m_slot]});
        const Vec3 streak = velocity * get(param::streak);
        sprite.angle += math::atan2Degrees(velocity.y, velocity.x);
        sprite.size.x += std::copysign(length(streak), sprite.size.x);
        sprite.center = sprite.position - streak * 0.5f;
    }
    return sprite;
}

Particles::Iterator::Iterator(const detail::Instance& instance) : m_slice(ParticlesAccess::slice(instance, {})) {
    loadNextBlock();
    skipHoles();
}

Particle Particles::Iterator::operator*() const noexcept {
    std::array<const float*, detail::mostCosmeticColumns> columns{};
    std::ranges::transform(m_cosmetics, columns.begin(), [](const auto& column) { return column.data(); });
    return {ParticlesAccess::withCosmetics(m_slice, columns.data()), m_slot};
}

Particles::Iterator& Particles::Iterator::operator++() {
    ++m_slot;
    skipHoles();
    return *this;
}

void Particles::Iterator::skipHoles() {
    while (m_slice.size() > 0 && (m_slot == m_slice.size() || !m_slice.alive(m_slot))) {
        if (m_slot == m_slice.size()) {
            loadNextBlock();
        } else {
            ++m_slot;
        }
    }
}

void Particles::Iterator::loadNextBlock() {
    const detail::Instance& instance = *m_slice.m_instance;
    if (m_slotsLoaded > 0 && m_slotsLoaded == batchAt(instance.ring, m_sliceIndex).count) {
        ++m_sliceIndex;
        m_slotsLoaded = 0;
    }
    const detail::Ring::Span batch = batchAt(instance.ring, m_sliceIndex);
    const detail::Ring::Span block{batch.first + m_slotsLoaded, std::min(blockSize, batch.count - m_slotsLoaded)};
    m_slice = ParticlesAccess::slice(instance, block);
    m_slot = 0;
    m_slotsLoaded += block.count;
    if (block.count > 0 && !instance.program->cosmeticScratch.empty()) {
        visitCosmetics(instance, block, [&](const float* const* columns) {
            for (std::size_t c = 0; c < instance.program->cosmeticScratch.size(); ++c) {
                std::copy_n(columns[c], block.count, m_cosmetics[c].begin());
            }
        });
    }
}

std::size_t Particles::size() const noexcept {
    return m_instance->ring.living();
}

std::size_t Particles::sliceCount() const noexcept {
    return m_instance->ring.batchCount();
}

void detail::visitSlots(const Instance& instance, Ring::Span span, FunctionRef<void(const Slice&)> visit) {
    const Slice stored = ParticlesAccess::slice(instance, span);
    if (span.count == 0 || instance.program->cosmeticScratch.empty()) {
        visit(stored);
        return;
    }
    visitCosmetics(instance, span,
                   [&](const float* const* columns) { visit(ParticlesAccess::withCosmetics(stored, columns)); });
}

void Particles::visitSlice(std::size_t index, FunctionRef<void(const Slice&)> visit) const {
    detail::visitSlots(*m_instance, batchAt(m_instance->ring, index), visit);
}

Slice detail::storedSlice(const Particles& particles, std::size_t index) noexcept {
    const Instance& instance = ParticlesAccess::instanceOf(particles);
    return ParticlesAccess::slice(instance, batchAt(instance.ring, index));
}

Appearance Particles::appearance() const {
    const detail::Instance& instance = *m_instance;
    Appearance appearance;
    for (const detail::Instance* each = &instance; each != nullptr; each = each->parent) {
        appearance.tint = appearance.tint * each->settings.tint;
    }
    const bool isLocal = instance.settings.space == Space::local;
    if (isLocal) {
        appearance.transform = instance.emitter.world;
    }
    if (!instance.program || instance.emitter.world == Transform{.origin = instance.emitter.world.origin}) {
        return appearance;
    }

    const float scale = instance.emitter.world.spriteScale();
    const float sense = instance.emitter.world.mirrors() ? -1 : 1;
    const bool faces = instance.style() == Style::facingVelocity;
    appearance.scale = faces ? Vec2{scale, sense * scale} : Vec2{sense * scale, scale};
    // In the world, a particle with an angle of its own took the pose into it at birth.
    if (isLocal || instance.program->channels[detail::standard::angle].base.kind != Source::Kind::column) {
        appearance.angleFactor = sense;
        appearance.angleOffset = faces ? 0 : instance.emitter.world.spriteRotation();
    }
    return appearance;
}

} // namespace mote
