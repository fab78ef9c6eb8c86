#include "mote/particles.hpp"

#include "kernels/vector_math.hpp"
#include "looks.hpp"
#include "mote/detail/drawing.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/math.hpp"
#include "node.hpp"

#include <hwy/base.h>

#include <cmath>

namespace mote {

using detail::Source;

namespace {

HWY_NOINLINE RawColumn unstored(const detail::Node& node, const detail::ParamKey& key, std::size_t channel) {
    if (channel != detail::slot::time && channel != detail::slot::progress) {
        node.fail(detail::quote(key.name) + " is not stored");
    }
    return {nullptr, channel == detail::slot::time ? node.time() : node.progress()};
}

} // namespace

RawColumn Slice::numbers(const detail::ParamKey& key, std::size_t component) const {
    const detail::Node& node = *m_node;
    const std::size_t channel = (key.slot != detail::slot::none ? key.slot : node.select(key).first) + component;
    const detail::Program::Channel& place = node.program->channels[channel];
    if (place.shown.kind == Source::Kind::uniform && channel > detail::slot::progress) {
        return {nullptr, node.uniforms[place.shown.index]};
    }
    if (place.look) {
        return {m_looks != nullptr ? m_looks[*place.look] : detail::storedLook(node, *place.look) + m_first};
    }
    if (place.shown.kind == Source::Kind::column && place.shown.index < detail::firstScratchColumn) {
        return {node.ring.column(place.shown.index) + m_first};
    }
    return unstored(node, key, channel);
}

RawColumn Slice::seenVelocity(std::size_t component) const {
    const detail::Program& program = *m_node->program;
    return program.seenVelocity && component < program.dimensions
               ? RawColumn{m_node->ring.column(*program.seenVelocity + component) + m_first}
               : read(param::velocity, component);
}

Slice::Strands Slice::strands() const {
    const std::optional<std::uint16_t> first = m_node->program->strand;
    return first ? Strands{{m_node->ring.column(*first) + m_first}, {m_node->ring.column(*first + 1U) + m_first}}
                 : Strands{};
}

std::pair<const void*, bool> Slice::objects(const detail::ParamKey& key) const {
    const std::size_t object = m_node->select(key).first;
    if (const auto column = m_node->program->objectColumn(object)) {
        return {m_node->ring.objects(*column).at(m_first), false};
    }
    return {detail::boxOf(m_node->objects[object])->get(), true};
}

float Particle::fixedColumn(std::size_t column) const noexcept {
    return m_slice.m_node->ring.column(column)[m_slice.m_first + m_slot];
}

std::uint64_t Particle::id() const noexcept {
    return detail::joinId(fixedColumn(detail::column::idHigh), fixedColumn(detail::column::idLow));
}

float Particle::age() const noexcept {
    const detail::SplitTime birth{fixedColumn(detail::column::birthHigh), fixedColumn(detail::column::birthLow)};
    return detail::ageInSeconds(birth.until(m_slice.m_node->run.clock));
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
    for (std::size_t c = 0; c < value.count; ++c) {
        value.values[c] = m_slice.numbers(key, c)[m_slot];
    }
    return value;
}

Sprite Particle::sprite() const {
    const Appearance appearance = detail::NodeAccess::particles(*m_slice.m_node).appearance();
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
    if (m_slice.m_node->style() == Style::facingVelocity) {
        const Vec3 velocity = appearance.transform.vector(
            {m_slice.seenVelocity(0)[m_slot], m_slice.seenVelocity(1)[m_slot], m_slice.seenVelocity(2)[m_slot]});
        const Vec3 streak = velocity * get(param::streak);
        sprite.angle += math::atan2Degrees(velocity.y, velocity.x);
        sprite.size.x += std::copysign(length(streak), sprite.size.x);
        sprite.center = sprite.position - streak * 0.5f;
    }
    return sprite;
}

Particles::Iterator::Iterator(const Slice& first) : m_slice(first) {
    skipHoles();
}

Particles::Iterator& Particles::Iterator::operator++() {
    ++m_slot;
    skipHoles();
    return *this;
}

void Particles::Iterator::skipHoles() {
    while (m_slice.size() > 0 && (m_slot == m_slice.size() || !m_slice.alive(m_slot))) {
        if (m_slot == m_slice.size()) {
            m_slice = Particles{*m_slice.m_node}.slice(++m_sliceIndex);
            m_slot = 0;
        } else {
            ++m_slot;
        }
    }
}

std::size_t Particles::size() const noexcept {
    return m_node->ring.living();
}

std::size_t Particles::sliceCount() const noexcept {
    return m_node->ring.batchCount();
}

Slice Particles::slice(std::size_t index) const noexcept {
    Slice slice;
    slice.m_node = m_node;
    if (index < sliceCount()) {
        const auto [first, count] = m_node->ring.batch(index);
        slice.m_normalizedAge = m_node->ring.column(detail::column::normalizedAge) + first;
        slice.m_first = first;
        slice.m_size = count;
    }
    return slice;
}

void Particles::visitSlice(std::size_t index, FunctionRef<void(const Slice&)> visit) const {
    Slice piece = slice(index);
    if (piece.size() == 0 || m_node->program->lookScratch.empty()) {
        visit(piece);
        return;
    }
    detail::visitLooks(*m_node, {piece.m_first, piece.m_size}, [&](const float* const* looks) {
        piece.m_looks = looks;
        visit(piece);
    });
}

Slice detail::storedSlice(const Particles& particles, std::size_t index) noexcept {
    return particles.slice(index);
}

Appearance Particles::appearance() const {
    const detail::Node& node = *m_node;
    Appearance appearance;
    for (const detail::Node* each = &node; each != nullptr; each = each->parent) {
        appearance.tint = appearance.tint * each->settings.tint;
    }
    const bool isLocal = node.settings.space == Space::local;
    if (isLocal) {
        appearance.transform = node.world;
    }
    if (!node.program || node.world == Transform{.origin = node.world.origin}) {
        return appearance;
    }

    const float scale = node.world.spriteScale();
    const float sense = node.world.mirrors() ? -1 : 1;
    const bool faces = node.style() == Style::facingVelocity;
    appearance.scale = faces ? Vec2{scale, sense * scale} : Vec2{sense * scale, scale};
    // In the world, a particle with an angle of its own took the pose into it at birth.
    if (isLocal || node.program->channels[detail::slot::angle].base.kind != Source::Kind::column) {
        appearance.angleFactor = sense;
        appearance.angleOffset = faces ? 0 : node.world.spriteRotation();
    }
    return appearance;
}

} // namespace mote
